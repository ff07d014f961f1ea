from alps_py import Law
from alps_py.algebra.terms import positions, replace_at


def extended_at_random(law, steps, pick):
    term = law.rhs
    for _ in range(steps):
        path, part = pick.choice(list(positions(term)))
        new = pick.randrange(4)
        term = replace_at(term, path, pick.choice([(part, new), (new, part)]))
    return Law((0, term))
