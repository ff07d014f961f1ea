import pytest
from hypothesis import given
from hypothesis import strategies as st

from alps_py import Law
from alps_py.algebra.terms import replace_at, size, subterm_at, variables
from alps_py.algebra.unification import match
from alps_py.search.method import run_steps
from alps_py.search.trees import Clash, find_tree_model
from alps_py.search.trees.consequences import prove_trivial_from_clash
from alps_py.search.trees.quotients import find_quotient_model
from alps_py.search.trees.simplifying import simplest, simplifications

terms = st.recursive(st.integers(0, 4), lambda parts: st.tuples(parts, parts), max_leaves=7)


@pytest.mark.parametrize(
    ("law", "expected"),
    [
        ("x = ((y ◇ ((z ◇ y) ◇ y)) ◇ (y ◇ x)) ◇ y", "x = ((y ◇ z) ◇ (y ◇ x)) ◇ y"),
        ("x = (y ◇ (x ◇ (z ◇ w))) ◇ (x ◇ y)", "x = (y ◇ (x ◇ z)) ◇ (x ◇ y)"),
        ("x = (y ◇ y) ◇ (x ◇ ((x ◇ x) ◇ z))", "x = (y ◇ y) ◇ (x ◇ z)"),
        ("x = (y ◇ y) ◇ (x ◇ ((x ◇ y) ◇ z))", None),
        ("x = ((y ◇ z) ◇ (y ◇ x)) ◇ y", None),
        ("x = ((z ◇ y) ◇ (z ◇ x)) ◇ y", None),
        ("x = (y ◇ (z ◇ x)) ◇ y", None),
    ],
)
def test_a_product_that_can_be_anything_becomes_a_variable(law, expected):
    assert Law((0, simplest(Law(law).rhs))) == Law(expected or law)


@given(st.tuples(terms, terms).filter(lambda term: 0 in variables(term)))
def test_each_shorter_law_and_the_one_before_follow_from_each_other(term):
    for step in simplifications(term):
        assert size(step.shorter) < size(term)
        assert match((step.shorter, 0), (term, 0), {})
        assert match((term, 0), (step.instance, 0), {})
        rewritten = step.instance
        for path in step.paths:
            value = subterm_at(step.shorter, path)
            assert match((term, 0), (subterm_at(rewritten, path), value), {})
            rewritten = replace_at(rewritten, path, value)
        term = step.shorter
        assert rewritten == term


@pytest.mark.parametrize("turn", [Law, Law.mirrored, Law.flipped])
@pytest.mark.parametrize(
    ("law", "after_clash"),
    [
        ("x = ((((y ◇ (w ◇ (x ◇ y))) ◇ x) ◇ y) ◇ (x ◇ (z ◇ u))) ◇ y", prove_trivial_from_clash),
        ("x = y ◇ ((x ◇ (y ◇ x)) ◇ (((z ◇ z) ◇ w) ◇ ((z ◇ z) ◇ w)))", find_quotient_model),
    ],
)
def test_what_follows_a_clash_is_about_the_law_that_was_asked(judge, turn, law, after_clash):
    law = turn(Law(law))
    with pytest.raises(Clash) as clash:
        run_steps(find_tree_model(law), 5_000)
    certificate = run_steps(after_clash(law, clash.value.facts), 5_000)
    assert judge.judge(law, certificate=certificate).accepted
