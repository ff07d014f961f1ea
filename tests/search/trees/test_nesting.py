import json
from functools import cache

import pytest

from alps_py import Law
from alps_py.proofs.trees import prove_separations
from alps_py.search.method import run_steps
from alps_py.search.trees import TreeModel
from alps_py.search.trees.attempt import Attempt
from alps_py.search.trees.export import export
from alps_py.search.trees.facts import Facts
from alps_py.search.trees.lemmas import FUNCTIONAL
from alps_py.search.trees.rule import Theory
from alps_py.search.trees.style import Style
from alps_py.search.trees.twins import Twin

LAW = Law("x = (((y ◇ z) ◇ (y ◇ x)) ◇ y) ◇ y")
RARE = 2
"""The product `(y ◇ z) ◇ (y ◇ x)`."""
STYLE = Style(nests=True, richness=2, probe_depth=1)


@cache
def finished():
    return run_steps(Attempt(Theory.of([(LAW.rhs, 0)]), STYLE, Facts()).run(), 5_000)


def found():
    return export(finished(), [(0, {})])


def as_data():
    data = json.loads(found().model_dump_json())
    gaps = data["rules"][0]["gaps"]
    return data, gaps, next(gap for gap in gaps if gap["under"] is not None)


def test_the_kernel_accepts_a_nested_gap_and_its_mirror_image(judge):
    data, _, nested = as_data()
    assert (nested["under"], nested["hits"]) == (RARE, [RARE])
    assert judge.judge(LAW, certificate=data).accepted
    mirrored = Twin(LAW.rhs, LAW.rhs, 0, is_mirrored=True).restore(found())
    assert judge.judge(LAW.mirrored(), certificate=mirrored).accepted


def test_a_nested_gap_does_not_make_its_product_always_free():
    assert "((y ◇ z) ◇ (y ◇ x))" in found().describe(LAW)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"hits": [0]}, "kernel"),
        ({"under": 0}, "kernel"),
        ({"under": None}, "bad_certificate"),
        ({"under": 4}, "bad_certificate"),
        ({"frees": [0]}, "bad_certificate"),
        ({"hits": []}, "bad_certificate"),
    ],
)
def test_the_proof_of_a_nested_gap_serves_no_other(judge, change, expected):
    data, _, nested = as_data()
    nested.update(change)
    assert judge.judge(LAW, certificate=data).reason == expected


def test_a_nested_gap_is_not_assumed_of_the_hit_that_its_proof_is_about(judge):
    data, gaps, _ = as_data()
    gaps.append({"hits": [0], "frees": [], "under": 0, "proof": [["gap", 1, len(gaps)]]})
    assert judge.judge(LAW, certificate=data).reason == "kernel"


def test_a_model_with_a_nested_gap_evaluates_and_separates(judge):
    model, other = TreeModel(found()), Law("x ◇ y = y ◇ x")
    assert model.satisfies(LAW)
    assert judge.check_claim(*prove_separations(LAW, [(other, model.separate(other))]))


@pytest.mark.parametrize("pauses", [10, 30, 50])
def test_an_attempt_finishes_from_the_proofs_of_an_unfinished_one(judge, pauses):
    theory = Theory.of([(LAW.rhs, 0)])
    earlier = Attempt(theory, Style(), Facts())
    assert run_steps(earlier.run(), pauses) is None
    later = Attempt(theory, STYLE, earlier.facts.renewed())
    later.inherit(earlier)
    assert judge.judge(LAW, certificate=export(run_steps(later.run(), 5_000), [(0, {})])).accepted


def test_an_attempt_inherits_a_whole_proof():
    later = Attempt(finished().theory, Style(), Facts())
    later.inherit(finished())
    assert set(later.needed(FUNCTIONAL)) == set(finished().needed(FUNCTIONAL)) <= set(later.proved)
