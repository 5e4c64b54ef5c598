"""Members and items, with a few very popular items: data whose pairs are too many to list."""

import time
from pathlib import Path

import networkit as nk
import numpy as np
import pandas as pd
from contenders import Measurement
from peers import Integers, prepare_networkit

ITEMS = 20_000
TASTES = 12
PREFERENCE = 12


def draw(
    member_count: int, item_count: int = ITEMS, taste_count: int = TASTES
) -> tuple[pd.DataFrame, Integers]:
    """The memberships, and each member's taste.

    Each member draws about 20 items, by Zipf's law, and prefers those of their own taste.
    """
    random = np.random.default_rng(0)
    topics = random.integers(taste_count, size=item_count)
    members = random.permutation(member_count)
    tastes = np.empty_like(members)
    keys = []
    for taste, fans in enumerate(np.array_split(members, taste_count)):
        tastes[fans] = taste
        odds = np.where(topics == taste, PREFERENCE, 1) / np.arange(5, item_count + 5)
        draws = np.repeat(fans, random.lognormal(2.6, 0.9, len(fans)).astype(int).clip(2))
        keys.append(draws * item_count + random.choice(item_count, len(draws), p=odds / odds.sum()))
    member, item = np.divmod(np.unique(np.concatenate(keys)), item_count)
    return pd.DataFrame({"member": member, "circle": item}), tastes


def write(member_count: int, path: Path) -> None:
    draft = path.with_suffix(".draft")
    draw(member_count)[0].to_csv(draft, index=False)
    draft.rename(path)


def two_mode_plm(path: Path, threads: int, seed: int) -> Measurement:
    """What people do instead: cluster the graph of members and items. Its Q is another graph's."""
    prepare_networkit(threads, seed)
    start = time.perf_counter()
    table = pd.read_csv(path)
    members = table["member"].to_numpy()
    items = table["circle"].to_numpy() + members.max() + 1
    nk.community.PLM(nk.GraphFromCoo((members, items), n=items.max() + 1)).run()
    return Measurement({"all": time.perf_counter() - start})
