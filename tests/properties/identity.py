"""A control names things by id, so no id may ever come to mean something else."""


def ids_in(state):
    return {*state.characters, *state.places, *state.areas, *getattr(state, "links", ())}


class Ids:
    """The highest id that each encounter has given."""

    def __init__(self):
        self.highest = {}

    def check(self, before, after, step):
        if not before or not after or before.id != after.id:
            return
        highest = self.highest[after.id] = max(
            self.highest.get(after.id, 0), before.state.next_id - 1
        )
        new = ids_in(after.state) - ids_in(before.state) - before.state.departed.keys()
        if step.target is None:  # an undo or a redo brings back the very same
            assert all(key > highest for key in new), (new, highest)
