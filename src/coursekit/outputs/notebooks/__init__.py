"""A page as a Jupyter notebook, and that notebook as a page of the site."""
