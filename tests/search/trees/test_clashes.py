"""What follows a clash: a model of several rules, or a proof of triviality."""

import json
import random
from contextlib import suppress
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alps_py import InputError, Law, solve
from alps_py.algebra.hidden import CONSTANT, hidden
from alps_py.algebra.terms import positions
from alps_py.proofs.trees import prove_separations
from alps_py.search.method import GaveUp, run_steps, try_steps
from alps_py.search.trees import Clash, TreeModel, find_tree_model
from alps_py.search.trees.consequences import prove_trivial_from_clash
from alps_py.search.trees.presentations import extended, factorings, normal_form
from alps_py.search.trees.quotients import find_quotient_model
from tests.search.trees.random_laws import extended_at_random

WITH_CONSTANT = Law("x = y ◇ ((x ◇ (y ◇ x)) ◇ (z ◇ z))")
WITH_HIDDEN = Law("x = (((y ◇ y) ◇ ((x ◇ (x ◇ z)) ◇ z)) ◇ y) ◇ y")
WITH_REPAIR = Law("x = (((y ◇ z) ◇ (y ◇ z)) ◇ ((y ◇ y) ◇ x)) ◇ (y ◇ z)")
LAWS = [WITH_CONSTANT, WITH_HIDDEN, WITH_REPAIR]
DEEPLY_TRIVIAL = Law("x = ((((y ◇ w) ◇ x) ◇ y) ◇ (x ◇ (z ◇ y))) ◇ y")
ABSURD = ["absurd"]


def clashing_facts(law):
    with pytest.raises(Clash) as raised:
        run_steps(find_tree_model(law), 5_000)
    return raised.value.facts


@cache
def found(law):
    return run_steps(find_quotient_model(law, clashing_facts(law)), 5_000)


@cache
def model_of(law):
    return TreeModel(found(law))


def as_data(law):
    return json.loads(found(law).model_dump_json())


@pytest.mark.parametrize("law", [*LAWS, WITH_HIDDEN.mirrored(), WITH_CONSTANT.flipped()], ids=str)
def test_the_kernel_accepts_a_model_of_several_rules(judge, law):
    assert len(found(law).rules) > 1
    assert judge.judge(law, certificate=as_data(law)).accepted
    assert judge.judge(law.mirrored(), certificate=as_data(law)).reason == "kernel"


def test_solve_goes_on_after_a_clash_and_shows_the_rules(judge):
    solution = solve(WITH_CONSTANT, 60, judge=judge, methods=["trees"])
    assert solution.answer == "model"
    assert "x ◇ x = e" in solution.certificate.describe(WITH_CONSTANT)
    assert solution.model("a", "a") == solution.model("b", "b") == "e"


@pytest.mark.parametrize("law", LAWS, ids=str)
@settings(max_examples=15)
@given(st.lists(st.integers(0, 30), min_size=3, max_size=3), st.integers(0, 2), st.integers(0, 20))
def test_the_law_holds_among_normal_trees(law, picks, variable, place):
    model = model_of(law)

    def value(term):
        return model(value(term[0]), value(term[1])) if isinstance(term, tuple) else values[term]

    elements = [CONSTANT, *islice(model.elements(), 30)]
    values = [elements[pick] for pick in picks]
    parts = [part for _, part in positions(law.rhs)]
    values[variable] = value(parts[place % len(parts)])
    assert value(law.rhs) == values[0]


def test_a_tree_that_is_no_element_is_refused():
    with pytest.raises(InputError, match="not normal"):
        model_of(WITH_CONSTANT)(("a", "a"), "b")
    with pytest.raises(InputError, match="marks the hidden operation"):
        model_of(WITH_HIDDEN)("#", "b")


@pytest.mark.parametrize("law", LAWS, ids=str)
def test_a_model_of_several_rules_separates_laws(judge, law):
    model, others = TreeModel(found(law)), [Law("x ◇ y = y ◇ x"), Law("x = x ◇ x")]
    assert judge.check_claim(*prove_separations(law, [(o, model.separate(o)) for o in others]))


def without_hit(hit, proof):
    data = as_data(WITH_CONSTANT)
    data["lemmas"].append({"hits": [hit], "conclusion": None, "proof": proof})
    return data


@pytest.mark.parametrize(
    ("hit", "step", "expected"),
    [
        ([[0, 0], 1, 2], [0, "", 0], "ok"),
        ([1, 2, hidden(3, (0, 0))], [2, "R", 0], "ok"),
        ([[0, 3], 1, 2], [0, "", 0], "kernel"),
        ([hidden(0, 0), 1, 2], [0, "", 0], "kernel"),
        ([[0, 0], 1, 2], [1, "", 0], "kernel"),
        ([[0, 0], 1, 2], [0, "", 1], "kernel"),
        ([0, 0, 2], [0, "", 0], "kernel"),
    ],
)
def test_only_a_redex_inside_a_tree_closes_a_case(judge, hit, step, expected):
    data = without_hit(hit, [["redex", 0, *step]])
    assert judge.judge(WITH_CONSTANT, certificate=data).reason == expected


@pytest.mark.parametrize(
    ("hit", "cases", "expected"),
    [
        ([CONSTANT, 0, hidden(0, 0)], [ABSURD], "bad_certificate"),
        ([CONSTANT, 0, hidden(1, 1)], [ABSURD, ABSURD], "kernel"),
    ],
)
def test_an_inversion_needs_a_case_for_every_rule(judge, hit, cases, expected):
    data = without_hit(hit, [["invert", 0], *cases])
    assert judge.judge(WITH_CONSTANT, certificate=data).reason == expected


def test_a_redex_must_be_one_that_its_rule_derives(judge):
    data = as_data(WITH_CONSTANT)
    data["rules"][1]["meanings"][-1] = 7
    assert judge.judge(WITH_CONSTANT, certificate=data).reason == "kernel"


def test_every_rewrite_of_the_law_is_needed(judge):
    for index in range(len(found(WITH_HIDDEN).rewrites)):
        data = as_data(WITH_HIDDEN)
        del data["rewrites"][index]
        assert judge.judge(WITH_HIDDEN, certificate=data).reason == "kernel"


@pytest.mark.parametrize("form", ["#", ["#", 0], [0, "#"], "f"])
def test_a_malformed_form_is_a_bad_certificate(judge, form):
    data = without_hit([form, 1, 2], [ABSURD])
    assert judge.judge(WITH_CONSTANT, certificate=data).reason == "bad_certificate"


def test_a_new_rule_simplifies_the_older_ones():
    rules = extended(((WITH_CONSTANT.rhs, 0),), [((0, 0), (1, 1))])
    assert rules == (((0, 0), CONSTANT), ((0, ((1, (0, 1)), CONSTANT)), 1))
    assert rules in factorings(WITH_CONSTANT.rhs)
    assert normal_form(WITH_CONSTANT.rhs, rules) == 0
    assert extended((), [(0, 1)]) is None


@pytest.mark.parametrize(
    "law", [DEEPLY_TRIVIAL, DEEPLY_TRIVIAL.mirrored(), DEEPLY_TRIVIAL.flipped()], ids=str
)
def test_a_deep_clash_proves_a_law_trivial(judge, law):
    certificate = run_steps(prove_trivial_from_clash(law, clashing_facts(law)), 2_000)
    assert judge.judge(law, certificate=certificate).accepted


def test_the_kernel_accepts_all_that_follows_the_clashes_of_random_laws(judge):
    pick, kinds = random.Random(3), []
    for _ in range(30):
        law = extended_at_random(pick.choice(LAWS), pick.randint(0, 2), pick)
        with suppress(GaveUp):
            try:
                run_steps(find_tree_model(law), 10)
            except Clash as clash:
                certificate = try_steps(prove_trivial_from_clash(law, clash.facts), 100)
                certificate = certificate or try_steps(find_quotient_model(law, clash.facts), 120)
                if certificate:
                    kinds.append(certificate.kind)
                    assert judge.judge(law, certificate=certificate).accepted, law
    assert set(kinds) == {"derivation", "trees"}
