from hypothesis import given
from hypothesis import strategies as st

from alps_py.algebra.hidden import CONSTANT, hidden, is_well_formed
from alps_py.algebra.nodes import share, unifier_of
from alps_py.algebra.terms import TAG, mirror, positions, replace_all, replace_at, subterm_at
from alps_py.algebra.unification import match, resolve, unify

terms = st.recursive(
    st.sampled_from([0, 1, 2, CONSTANT]),
    lambda parts: st.tuples(parts, parts) | st.builds(hidden, parts, parts),
    max_leaves=6,
)


def test_a_product_is_never_a_hidden_node():
    assert not match((0, 1), hidden(2, 3), {})
    assert not unify((0, 1), hidden(2, 3), {})
    assert not unify(hidden(2, 3), (0, 1), {})
    assert match(0, hidden(2, 3), {})


@given(terms, terms)
def test_both_unifiers_agree_and_keep_terms_well_formed(one, other):
    values, both = {}, share((one, other))
    unifies = unify(one, other, values)
    assert unifies == (unifier_of(both.left, both.right) is not None)
    assert not unifies or all(is_well_formed(resolve(name, values)) for name in values)


@given(terms)
def test_every_place_can_be_read_replaced_and_mirrored(term):
    for path, part in positions(term):
        assert subterm_at(term, path) == part
        assert replace_at(term, path, part) == term
        assert is_well_formed(replace_at(term, path, 9))
        assert subterm_at(mirror(term), path.translate(str.maketrans("LR", "RL"))) == mirror(part)


def test_the_arguments_of_a_hidden_node_are_no_product():
    assert replace_all(((0, 1), hidden(0, 1)), (0, 1), 2) == (2, hidden(0, 1))


def test_a_stray_tag_is_not_well_formed():
    assert not any(map(is_well_formed, [TAG, (TAG, 0), (0, TAG), (TAG, hidden(0, 1))]))
