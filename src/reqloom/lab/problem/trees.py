"""Grows boosted decision trees with LightGBM, and exports them as ONNX."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reqloom.extract.problem.features import Row
from reqloom.extract.problem.forest import digest


@dataclass(frozen=True, slots=True)
class Growth:
    classes: int
    rounds: int
    leaves: int
    rate: float
    smallest_leaf: int
    rarest_word: int


def train_forest(
    rows: Sequence[Row], classes: Sequence[int], weights: Sequence[float], growth: Growth
) -> bytes:
    import lightgbm

    counts = Counter(word for row in rows for word in set(map(digest, row.words)))
    words = sorted(word for word, count in counts.items() if count >= growth.rarest_word)
    several = {"objective": "multiclass", "num_class": growth.classes}
    parameters = {
        **(several if growth.classes > 2 else {"objective": "binary"}),
        "num_leaves": growth.leaves,
        "learning_rate": growth.rate,
        "min_data_in_leaf": growth.smallest_leaf,
        "feature_fraction": 0.3,
        "lambda_l2": 5,
        "max_bin": 31,
        "num_threads": 1,
        "deterministic": True,
        "force_row_wise": True,
        "verbose": -1,
    }
    data = lightgbm.Dataset(_table(rows, words), np.array(classes), weight=np.array(weights))
    booster = lightgbm.train(parameters, data, growth.rounds)
    return _exported(booster, growth.classes, len(rows[0].numbers), words)


def _table(rows: Sequence[Row], words: Sequence[int]) -> Any:
    from scipy import sparse

    columns = {word: index for index, word in enumerate(words)}
    present = sparse.lil_matrix((len(rows), len(words) + 1), dtype=np.float32)
    for index, row in enumerate(rows):
        found = sorted({columns[word] for word in map(digest, row.words) if word in columns})
        present.rows[index], present.data[index] = found, [1.0] * len(found)
    return sparse.hstack([sparse.csr_matrix([row.numbers for row in rows]), present], format="csr")


def _exported(booster: Any, classes: int, numbers: int, words: Sequence[int]) -> bytes:
    """Only the words that some tree asks about are kept."""
    from onnx import TensorProto, helper

    used = np.flatnonzero(booster.feature_importance()[numbers:]).tolist()
    columns = {numbers + word: numbers + index for index, word in enumerate(used)}
    attributes: dict[str, Any] = defaultdict(list)
    for tree in booster.dump_model()["tree_info"]:
        index = tree["tree_index"]
        target = index % classes if classes > 2 else 1
        for name, value in _attributes(tree["tree_structure"], index, target, columns):
            attributes[name].append(value)
    node = helper.make_node(
        "TreeEnsembleRegressor",
        ["rows"],
        ["logits"],
        domain="ai.onnx.ml",
        n_targets=classes,
        **attributes,
    )
    rows = helper.make_tensor_value_info("rows", TensorProto.FLOAT, [None, numbers + len(used)])
    logits = helper.make_tensor_value_info("logits", TensorProto.FLOAT, [None, classes])
    model = helper.make_model(
        helper.make_graph([node], "forest", [rows], [logits]),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)],
        ir_version=8,
    )
    helper.set_model_props(model, {"words": json.dumps([words[word] for word in used])})
    return bytes(model.SerializeToString())


def _attributes(
    root: dict[str, Any], tree: int, target: int, columns: dict[int, int]
) -> Iterator[tuple[str, Any]]:
    """One tree, breadth first, in ONNX's parallel lists."""
    nodes = [root]
    for number, node in enumerate(nodes):
        is_leaf = "leaf_value" in node
        feature = node.get("split_feature", 0)
        yield "nodes_treeids", tree
        yield "nodes_nodeids", number
        yield "nodes_modes", "LEAF" if is_leaf else "BRANCH_LEQ"
        yield "nodes_featureids", columns.get(feature, feature)
        yield "nodes_values", float(node.get("threshold", 0))
        yield "nodes_truenodeids", 0 if is_leaf else len(nodes)
        yield "nodes_falsenodeids", 0 if is_leaf else len(nodes) + 1
        if is_leaf:
            yield "target_treeids", tree
            yield "target_nodeids", number
            yield "target_ids", target
            yield "target_weights", float(node["leaf_value"])
        else:
            nodes += [node["left_child"], node["right_child"]]
