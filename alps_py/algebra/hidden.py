"""The constant and the hidden operation `[s, t]` that a tree model may have beside the product."""

from alps_py.algebra.terms import TAG, Term, children

CONSTANT = "e"


def hidden(left: Term, right: Term) -> Term:
    return TAG, (left, right)


def is_hidden(term: Term) -> bool:
    return type(term) is tuple and term[0] == TAG


def is_product(term: Term) -> bool:
    return type(term) is tuple and term[0] != TAG


def is_well_formed(term: Term) -> bool:
    """Whether the tag stands only before the two arguments of the hidden operation."""
    if type(term) is not tuple:
        return term != TAG
    arguments = children(term)
    return type(arguments) is tuple and all(map(is_well_formed, arguments))
