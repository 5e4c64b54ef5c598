"""The data sets by name. Paths are within the data folder."""

# The path, and the options that circlet needs to read it.
CIRCLES: dict[str, tuple[str, list[str]]] = {
    "facebook": ("ego/facebook", []),
    "twitter": ("ego/twitter.tar.gz", []),
    "gplus": ("ego/gplus.tar.gz", []),
    "youtube": ("circles/com-youtube.all.cmty.txt", []),
    "walmart": ("circles/hyperedges-walmart-trips.txt", []),
    "flickr": ("circles/flickr-group-edges.csv", ["--columns", "member,circle"]),
    "lastfm": ("circles/lastfm-user-artists.tsv", ["--columns", "member,circle,-"]),
    "deezer": ("circles/deezer-ro-genres.csv.gz", []),
}

# The number of members; each has about 18 memberships.
LIKES = {"likes-100k": 100_000, "likes-1m": 1_000_000}

GRAPH_FILES = {
    "karate": "graphs/karate.gml",
    "dolphins": "graphs/dolphins.gml",
    "lesmis": "graphs/lesmis.gml",
    "polbooks": "graphs/polbooks.gml",
    "football": "graphs/football.gml",
    "netscience": "graphs/netscience.gml",
    "jazz": "graphs/jazz.graph",
    "celegans": "graphs/celegans_metabolic.graph",
    "power": "graphs/power.graph",
    "pgp": "graphs/PGPgiantcompo.graph",
    "eu-core": "graphs/email-Eu-core.txt",
    "facebook-combined": "graphs/facebook_combined.txt",
    "enron": "graphs/email-Enron.txt.gz",
    "blogcatalog": "graphs/blogcatalog-edges.csv",
    "dblp": "graphs/com-dblp.ungraph.txt.gz",
}

# The number of vertices; the mean degree is about 20.
LFR = {"lfr-1m": 100_000, "lfr-10m": 1_000_000}

# Made by functions of graph_files.py.
GENERATED = ["neighbours", "retweets", "shuffled-20m"]

GRAPHS = [
    *GRAPH_FILES,
    "twitter-ties",
    "gplus-ties",
    *(f"{name}-induced" for name in CIRCLES if name not in ("flickr", "lastfm", "deezer")),
    *LFR,
    *GENERATED,
]

# These keep their direction and their loops.
ARCS = ["eu-core-arcs", "twitter-ties-arcs"]
