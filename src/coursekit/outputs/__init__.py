"""What is made from a checked page: the site, its in-page Python, notebooks and homework."""
