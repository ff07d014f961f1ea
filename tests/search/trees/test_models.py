import pickle
import random
from contextlib import suppress
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alps_py import InputError, Law
from alps_py.algebra.terms import mirror, positions, substitute
from alps_py.search.method import GaveUp, run_steps
from alps_py.search.trees import TreeModel, find_tree_model
from alps_py.search.trees.attempt import Attempt
from alps_py.search.trees.export import export
from alps_py.search.trees.facts import Facts
from alps_py.search.trees.rule import Theory
from alps_py.search.trees.style import styles
from tests.search.trees.random_laws import extended_at_random

KISIELEWICZ = Law("x = (((y ◇ y) ◇ y) ◇ x) ◇ (y ◇ z)")
LAWS = [
    KISIELEWICZ,
    Law("x = y ◇ (x ◇ (y ◇ ((y ◇ x) ◇ (z ◇ y))))"),
    Law("((y ◇ ((x ◇ (z ◇ (x ◇ y))) ◇ y)) ◇ x) ◇ y = x"),
]
trees = st.recursive(st.sampled_from("ab"), lambda parts: st.tuples(parts, parts), max_leaves=5)


def find(law, pauses=5_000):
    return run_steps(find_tree_model(law), pauses)


@cache
def model_of(law):
    return TreeModel(find(law))


def value(model, term, values):
    if isinstance(term, tuple):
        return model(value(model, term[0], values), value(model, term[1], values))
    return values[term]


@pytest.mark.parametrize("law", LAWS, ids=str)
@settings(max_examples=25)
@given(st.lists(trees, min_size=3, max_size=3), st.integers(0, 2), st.integers(0, 20))
def test_the_law_holds_in_its_model(law, values, variable, place):
    model = model_of(law)
    # Values of the law's own subterms are the ones that make inner products hits.
    parts = [part for _, part in positions(law.equation)][1:]
    values[variable] = value(model, parts[place % len(parts)], values)
    assert value(model, law.lhs, values) == value(model, law.rhs, values)


def test_a_product_is_a_pair_unless_the_law_needs_more():
    model = model_of(KISIELEWICZ)
    assert model("a", "b") == ("a", "b")
    assert model(((("y", "y"), "y"), "x"), ("y", "z")) == "x"
    assert model(((("y", "y"), "y"), "x"), ("z", "z")) == (((("y", "y"), "y"), "x"), ("z", "z"))


def test_a_product_that_needs_a_lemma_about_leaves():
    model = model_of(Law("x = ((y ◇ (y ◇ z)) ◇ y) ◇ (x ◇ (y ◇ (y ◇ y)))"))
    assert model(((("b", ("c", "b")), "d"), "c"), ("a", ("c", ("c", "c")))) == "a"


@pytest.mark.parametrize("law", LAWS, ids=str)
@given(st.recursive(st.integers(0, 2), lambda parts: st.tuples(parts, parts), max_leaves=4))
def test_a_model_satisfies_the_instances_of_its_law(law, term):
    assert model_of(law).satisfies(Law(substitute(law.equation, {1: term})))


def test_a_model_refuses_what_is_no_tree():
    with pytest.raises(InputError, match="not 3"):
        model_of(KISIELEWICZ)("a", ("b", 3))


def test_a_model_pickles_and_lists_distinct_elements():
    model = pickle.loads(pickle.dumps(model_of(KISIELEWICZ)))
    assert model.satisfies(KISIELEWICZ)
    assert not model.satisfies(KISIELEWICZ.mirrored())
    assert len(set(islice(model.elements(), 200))) == 200


def test_the_search_is_deterministic_and_twins_get_one_model():
    law = LAWS[1]
    assert find(law) == find(law)
    left, right = ("a", "b"), ("c", (("a", "b"), ((("a", "b"), "c"), ("d", ("a", "b")))))
    assert model_of(law)(left, right) == "c"
    assert model_of(law.mirrored())(mirror(right), mirror(left)) == "c"
    assert len(find(law).lemmas) == len(find(law.mirrored()).lemmas)


@pytest.mark.parametrize(
    ("law", "reason"),
    [
        ("x ◇ y = y ◇ x", "need a law"),
        ("x = y ◇ y", "need a law"),
        ("x = (y ◇ x) ◇ z", "two different trees"),
        ("x = " + "y ◇ (" * 61 + "x" + ")" * 61, "at most 60"),
    ],
)
def test_a_law_beyond_the_method_says_why(law, reason):
    with pytest.raises(GaveUp, match=reason):
        find(Law(law))


@pytest.mark.parametrize("style", list(islice(styles(), 8)), ids=range(8))
def test_every_style_gives_certificates_that_the_kernel_accepts(judge, style):
    law = Law("x = ((((y ◇ (x ◇ z)) ◇ y) ◇ y) ◇ x) ◇ y")
    attempt = run_steps(Attempt(Theory.of([(law.rhs, 0)]), style, Facts()).run(), 5_000)
    assert judge.judge(law, certificate=export(attempt, [(0, {})])).accepted


def test_the_kernel_accepts_every_model_proposed_for_random_laws(judge):
    pick, found = random.Random(7), 0
    for _ in range(40):
        law = extended_at_random(KISIELEWICZ, pick.randint(1, 4), pick)
        with suppress(GaveUp):
            if certificate := find(law, 30):
                found += 1
                assert judge.judge(law, certificate=certificate).accepted, law
    assert found >= 10
