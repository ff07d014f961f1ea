import json
import random
import subprocess
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alps_py import Law
from alps_py.algebra.terms import depth, positions, variables
from alps_py.certificates import load_certificate
from alps_py.certificates.trees import Bound
from alps_py.judge.export import lean_file
from alps_py.lean import claims
from alps_py.lean.toolchain import find_toolchain
from alps_py.proofs.trees import build, prove_separation, prove_separations
from alps_py.search.method import run_for
from alps_py.search.trees import TreeModel, find_tree_model

LAW = Law("x = ((((y ◇ (x ◇ z)) ◇ y) ◇ y) ◇ x) ◇ y")
LAWS = [
    LAW,
    Law("x = (y ◇ z) ◇ (x ◇ (z ◇ ((z ◇ x) ◇ (x ◇ z))))"),
    Law("x = y ◇ (((x ◇ y) ◇ x) ◇ (x ◇ ((z ◇ x) ◇ y)))"),
    Law("x = x ◇ (y ◇ (x ◇ x))"),
]
OTHERS = [Law("x = y"), Law("x ◇ y = y ◇ x"), Law("x ◇ x = y ◇ y"), LAW.mirrored(), LAWS[1]]
ABSURD, GOAL = ["absurd"], ["goal"]
ANY_HIT, OTHER_HIT = [0, 1, 2], [7, 8, 9]
RESTATED = [ANY_HIT, [0, 1, 3], OTHER_HIT], {"subject": [2, 3], "pattern": [0, 0]}
"""That `Code` is functional, with a spare hit that makes a use of the first lemma smaller."""


@cache
def found(law):
    return run_for(find_tree_model(law), 60)


def as_data(law=LAW):
    return json.loads(found(law).model_dump_json())


def with_lemma(hits, conclusion, proof):
    data = as_data()
    data["lemmas"].append({"hits": hits, "conclusion": conclusion, "proof": proof})
    return data


def reason(judge, data, law=LAW):
    return judge.judge(law, certificate=data).reason


@pytest.mark.parametrize("law", [*LAWS, LAW.flipped(), LAW.mirrored()], ids=str)
def test_a_model_that_the_search_finds_is_accepted(judge, law):
    verdict = judge.judge(law, certificate=as_data(law))
    assert (verdict.accepted, verdict.side) == (True, "austin")


def test_a_stored_certificate_whose_gaps_have_no_under_is_accepted(judge):
    data = json.loads(Path(__file__).with_name("kisielewicz_without_nested_gaps.json").read_bytes())
    assert set(data["rules"][0]["gaps"][0]) == {"hits", "frees", "proof"}
    assert reason(judge, data, Law("x = (((y ◇ y) ◇ y) ◇ x) ◇ (y ◇ z)")) == "ok"


@pytest.mark.parametrize("law", OTHERS, ids=str)
def test_the_model_of_one_law_does_not_pass_for_another(judge, law):
    assert reason(judge, as_data(), law) == "kernel"


def test_the_rule_must_evaluate_what_its_meanings_say(judge):
    data = as_data()
    collapse = Law("x = y ◇ z")
    for variable, meaning in zip(data["rules"][0]["head"], (1, 2, 0), strict=True):
        data["rewrites"][0]["meanings"][variable] = meaning
    assert reason(judge, data, collapse) == "kernel"


def test_every_lemma_is_needed(judge):
    for index in range(len(as_data()["lemmas"])):
        data = as_data()
        del data["lemmas"][index]
        assert reason(judge, data) == ("kernel" if index else "bad_certificate")


def test_a_lemma_cannot_use_itself_on_its_own_hit(judge):
    itself = len(as_data()["lemmas"])
    assert reason(judge, with_lemma([ANY_HIT], None, [["apply", itself, [0]], ABSURD])) == "kernel"


@pytest.mark.parametrize(
    ("spare", "used", "expected"),
    [([OTHER_HIT], [0, 1], "ok"), ([], [0, 1], "kernel"), ([OTHER_HIT], [0, 0], "kernel")],
)
def test_a_use_of_a_lemma_must_be_smaller(judge, spare, used, expected):
    hits = [ANY_HIT, [0, 1, 3], *spare]
    shape = {"subject": [hits[index][2] for index in used], "pattern": [0, 0]}
    assert reason(judge, with_lemma(hits, shape, [["apply", 0, used], GOAL])) == expected


@pytest.mark.parametrize(("spare", "expected"), [([OTHER_HIT], "ok"), ([], "kernel")])
def test_a_bound_cannot_use_a_bound_on_its_own_hit(judge, spare, expected):
    lemmas = found(LAW).lemmas
    number, lemma = next(
        (number, lemma)
        for number, lemma in enumerate(lemmas)
        if isinstance(lemma.conclusion, Bound) and len(lemma.hits) == 1
    )
    bound = lemma.conclusion
    # The lemma itself against its denial: each caps the variables of its own lower side.
    assert isinstance(bound.lower, int)
    assert isinstance(bound.upper, int)
    ceilings = [[number, [0], "", 0], [None, [], "", 2 * bound.margin - 1]]
    data = with_lemma([*lemma.hits, *spare], bound.model_dump(), [["depth", 2, ceilings]])
    assert reason(judge, data) == expected


@pytest.mark.parametrize("ahead", [0, 1])
def test_a_gap_uses_only_earlier_gaps(judge, ahead):
    data = as_data()
    count = len(data["rules"][0]["gaps"])
    for used in (count + ahead, count):
        data["rules"][0]["gaps"].append({"hits": [], "frees": [], "proof": [["gap", 0, used]]})
    assert reason(judge, data) == "bad_certificate"


def test_a_gap_needs_all_its_marks(judge):
    data = as_data()
    first = data["rules"][0]["gaps"][0]
    data["rules"][0]["gaps"].append(first | {"proof": [["gap", 0, 0]]})
    assert reason(judge, data) == "ok"
    data["rules"][0]["gaps"][-1]["hits"] = first["hits"][1:]
    assert reason(judge, data) == "kernel"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [(2, [2, 3], "ok"), ([2, 3], [[3, 3], 2], "ok"), (2, [3, 3], "kernel"), (2, 2, "kernel")],
)
def test_a_case_closes_only_if_it_has_no_unifier(judge, first, second, expected):
    hits = [[0, 1, first], [0, 1, second], OTHER_HIT]
    assert reason(judge, with_lemma(hits, None, [["apply", 0, [0, 1]], ABSURD])) == expected


def lowest(term, variable):
    return max((path for path, part in positions(term) if part == variable), key=len)


def bound_lemma(lower, upper, margin, potential):
    ceilings = [[None, [], lowest(upper, v), potential(v)] for v in variables(lower)]
    bound = {"lower": lower, "upper": upper, "margin": margin}
    return with_lemma([ANY_HIT], bound, [["depth", 1, ceilings]])


TERMS = st.recursive(st.integers(0, 1), lambda inner: st.tuples(inner, inner), max_leaves=5)


@settings(max_examples=25)
@given(TERMS, TERMS, st.integers(0, 2))
def test_a_depth_step_proves_exactly_the_true_bounds(judge, lower, part, margin):
    upper = (part, (0, 1))
    true = all(len(lowest(lower, v)) + margin <= len(lowest(upper, v)) for v in variables(lower))
    data = bound_lemma(lower, upper, margin, lambda v: depth(lower) - len(lowest(lower, v)))
    assert reason(judge, data) == ("ok" if true else "kernel")


@pytest.mark.parametrize(("margin", "expected"), [(-2, "ok"), (-1, "kernel")])
def test_a_margin_may_be_negative(judge, margin, expected):
    assert reason(judge, bound_lemma(((0, 0), 0), 0, margin, lambda _: 0)) == expected


@pytest.mark.parametrize(
    ("potentials", "expected"), [([1, 0], "ok"), ([0, 0], "kernel"), ([2, 0], "kernel")]
)
def test_the_potentials_must_fit(judge, potentials, expected):
    term = (0, (1, 1))
    assert reason(judge, bound_lemma(term, (term, 2), 1, potentials.__getitem__)) == expected


@pytest.mark.parametrize(
    ("proof", "expected"),
    [
        ([], "bad_certificate"),
        ([["invert", 0]], "bad_certificate"),
        ([GOAL, GOAL], "bad_certificate"),
        ([["split", 0, 0], ABSURD, ABSURD], "bad_certificate"),
        ([ABSURD], "kernel"),
        ([GOAL], "kernel"),
        ([["depth", 1, []]], "kernel"),
        ([["invert", 9], ABSURD], "kernel"),
        ([["invert", 0], ["split", 0, 99], ABSURD, ABSURD], "kernel"),
        ([["apply", 99, [0]], ABSURD], "kernel"),
        ([["apply", 0, []], ABSURD], "kernel"),
    ],
)
def test_a_false_lemma_is_rejected_whatever_its_proof(judge, proof, expected):
    assert reason(judge, with_lemma([ANY_HIT], None, proof)) == expected


def numbers(data):
    """Each place that holds a number, as its container and its key."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, int):
            yield data, key
        elif isinstance(value, dict | list):
            yield from numbers(value)


def test_random_damage_gets_a_verdict(judge):
    chance, reasons = random.Random(1), []
    for _ in range(60):
        data = as_data()
        container, key = chance.choice([*numbers(data)])
        container[key] += chance.choice([-1, 1, 2, 1000])
        reasons.append(reason(judge, data))
    assert set(reasons) <= {"ok", "kernel", "bad_certificate"}
    assert reasons.count("kernel") > len(reasons) / 3


def test_separations_are_accepted_together_and_alone(judge):
    model = TreeModel(found(LAW))
    pairs = [(other, model.separate(other)) for other in OTHERS]
    assert judge.check_claim(*prove_separations(LAW, pairs)).accepted
    other, separation = pairs[-1]
    claim = claims.separates([LAW.equation], other.equation)
    assert judge.check_claim(claim, prove_separation(LAW, other, separation)).accepted


def test_a_shared_model_is_checked_once():
    model = TreeModel(found(LAW))
    pair = OTHERS[0], model.separate(OTHERS[0])
    one, three = (prove_separations(LAW, [pair] * count)[1] for count in (1, 3))
    assert len(three.declarations) == len(one.declarations) + 2


def test_a_law_is_not_separated_from_itself(judge):
    separation = TreeModel(found(LAW)).separate(LAW.mirrored())
    assert judge.check_claim(*prove_separations(LAW, [(LAW, separation)])).reason == "kernel"
    # The same proof, now of products that do evaluate the law.
    (rule,), (instance,) = found(LAW).rules, found(LAW).rewrites
    left, right, value = rule.head
    evaluation = {
        "meanings": (*instance.meanings, LAW.rhs),
        "products": (*rule.products, (left, right, len(rule.meanings))),
        "sides": (value, len(rule.meanings)),
    }
    pairs = [(LAW, separation.model_copy(update=evaluation))]
    assert judge.check_claim(*prove_separations(LAW, pairs)).reason == "kernel"


@pytest.mark.parametrize("damaged", [None, 0, 77, 127])
def test_every_part_of_a_large_proof_is_checked(judge, damaged):
    ends = [[["apply", 0, [0, 1]], GOAL] for _ in range(128)]
    if damaged is not None:
        ends[damaged] = [GOAL]
    for frame in range(7):
        split = ["split", 6 - frame, 0]
        ends = [[split, *free, *hit] for free, hit in zip(ends[::2], ends[1::2], strict=True)]
    data = with_lemma(*RESTATED, [*[["invert", 2]] * 7, *ends[0]])
    assert any("part" in each.name for each in build(LAW, load_certificate(data)).declarations)
    assert reason(judge, data) == ("ok" if damaged is None else "kernel")


def test_a_deep_proof_passes_the_judge_and_a_bare_lean(judge, tmp_path):
    data = with_lemma(*RESTATED, [*[["invert", 2]] * 400, *[["apply", 0, [0, 1]]] * 310, GOAL])
    assert reason(judge, data) == "ok"
    file = tmp_path / "Model.lean"
    file.write_text(lean_file(LAW, load_certificate(data)), "utf-8")
    result = subprocess.run(
        [find_toolchain().program("lean"), file], capture_output=True, text=True
    )
    assert result.returncode == 0
    assert (
        result.stdout == "'solution' depends on axioms: [propext, Classical.choice, Quot.sound]\n"
    )
