"""The sizes of the measured work. The speed page reads them from here."""

# rows, columns, components
SIZES = {
    "756_3_3": (756, 3, 3),
    "100k_10_8": (100_000, 10, 8),
    "1m_3_3": (1_000_000, 3, 3),
    "1m_20_10": (1_000_000, 20, 10),
}
# Sizes that nothing was tuned to.
WIDE = {"diag": (5000, 1000, 3), "full": (5000, 200, 3)}
COLLINEAR = (13_600, 16, 7)
ROUNDS = 20
LARGE_FULL_ROUNDS = 5
STARTS = 200
LESSON_ROUNDS = 80
CLUSTERING_SHAPES = {"small": (756, 3), "large": (100_000, 10)}

# The merging rule was worked out on the tables of other seeds.
GROUPS_SEED = 2027
# One seed has too few tables without groups to tell 90% from 98%.
NO_GROUPS_SEEDS = range(GROUPS_SEED, GROUPS_SEED + 10)
GROUPS_LARGE = (100_000, 10, 5)
PEER_COMPONENTS = 9
MCLUST_SECONDS = 15

BUDGET = 1000
LIME_SAMPLES = 5000
LIME_SEEDS = 4
# The rows that get a counterfactual or a linear surrogate.
LOCAL_ROWS = 20
TREE_TABLE = (6000, 25)
TREE_ROWS = 1000
# Fully grown trees; as many as the other models have would take both sides minutes.
TREE_GROWN = 20
TREE_SHAP_ROWS = 20
TREE_BASELINES = (100, 2000)
EXPLAINED_COLUMNS = 10
# Training rows, and the rows of them that are explained one by one.
EXPLAINED_SIZES = {"small": (300, 1), "large": (100_000, 100)}
