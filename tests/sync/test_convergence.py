"""Two Lifes and a phone edit at random over a bad network. They must agree, and lose nothing.

Every edit writes a word that no other does. A word may leave only because someone who could see it
replaced or deleted it, or chose against it in a conflict. The ledger knows nothing of merging.
"""

from collections import defaultdict
from contextlib import ExitStack, suppress
from itertools import count

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from life_tui.commands import conflicts, editing, status
from life_tui.domain.syntax.quickadd import Entry
from life_tui.domain.task import Edit
from life_tui.errors import Conflict
from life_tui.formats.ical.item import Item
from life_tui.formats.ical.merge import Side
from life_tui.formats.ical.read import read_task
from life_tui.store import outbox, tasks
from tests import faults
from tests.support import scratch_workspace
from tests.sync.device import Device

LISTS = ("Home", "Work")
PROPERTIES = {"title": "SUMMARY", "notes": "DESCRIPTION"}
NETWORKS = {
    "fine": list,
    "offline": lambda: [faults.offline],
    "replies lost": lambda: [faults.lost_write_reply()],
    "writes lost": lambda: [faults.only(lambda request: request.is_write, faults.offline)],
    "reads lost": lambda: [faults.only(lambda request: request.is_multiget, faults.offline)],
}

lives = st.sampled_from(["laptop", "desktop"])
anyone = st.sampled_from(["laptop", "desktop", "phone"])
picks = st.integers(0, 2)
networks = st.sampled_from(["fine", "fine", *NETWORKS])
changes = st.sampled_from([*PROPERTIES, *PROPERTIES, "tag", "untag", "delete", "move"])


def words_in(*found):
    return {word for task in found for word in (task.title, task.notes, *task.tags) if word}


def task_in(text):
    return read_task(Item.read(text))


class Ledger:
    def __init__(self):
        self.given_up_by = {}
        """For each word that was written, those who saw it and gave it up."""
        self.editors = defaultdict(set)
        self.removed = set()
        """Pairs of a UID and what must not come back: a tag, or with None the whole task."""
        self.unsure = set()
        """Tasks with an unanswered write, of which nobody can tell whether it was taken back."""
        self.restored = set()
        self._numbers = count(100)

    def new_word(self):
        word = f"w{next(self._numbers)}"
        self.given_up_by[word] = set()
        return word

    def give_up(self, who, words):
        for word in words:
            self.given_up_by[word].add(who)

    def check(self, final):
        owed = {word for word, by in self.given_up_by.items() if not by}
        assert owed - words_in(*final) == set(), "edits were lost"
        present = {(task.uid, tag) for task in final for tag in (None, *task.tags)}
        back = {uid for uid, _ in self.removed & present}
        assert back - self.unsure - self.restored == set(), "removals were lost"


class Household(RuleBasedStateMachine):
    def __init__(self, daemon):
        super().__init__()
        self.cleanup, self.ledger = ExitStack(), Ledger()
        self.server = self.cleanup.enter_context(daemon.new_user())
        self.phone = self.server.phone
        self.folders = [self.phone.make_list(name) for name in LISTS]
        self.add("phone")
        self.add("phone")
        self.lives = {}
        for name in ("laptop", "desktop"):
            self.lives[name] = life = Device(self.cleanup.enter_context(scratch_workspace()))
            life.connect(self.server)
            life.sync_cleanly(thorough=False)

    def seen_by(self, who):
        """In an order that is the same on every run. On the phone, a task's id is its path."""
        if who == "phone":
            found = [
                task_in("\n".join(self.phone.get(path)))._replace(id=path, collection=name)
                for name, folder in zip(LISTS, self.folders, strict=True)
                for path in self.phone.paths(folder)
            ]
        else:
            life = self.lives[who]
            names = {life.list(name).id: name for name in LISTS}
            found = [t._replace(collection=names[t.collection]) for t in tasks.every(life.store)]
        return sorted(found, key=lambda task: (task.project_id, task.collection))

    @rule(who=anyone)
    def add(self, who):
        word = self.ledger.new_word()
        if who == "phone":
            self.phone.add(self.folders[0], word, word, f"X-LIFE-PROJECT-ID:{word}")
        else:
            self.lives[who].add(f"{word} project:{word}")

    @rule(who=anyone, pick=picks, what=changes, then=st.none() | networks)
    def change(self, who, pick, what, then):
        if not (seen := self.seen_by(who)):
            return
        task, ledger = seen[-1 - pick % len(seen)], self.ledger
        ledger.editors[task.uid].add(who)
        if what == "delete":
            ledger.give_up(who, words_in(task))
            ledger.removed.add((task.uid, None))
            self.delete(who, task)
        elif what == "move":
            self.move(who, task)
        elif what == "tag":
            self.edit(who, task, Edit(add_tags=(ledger.new_word(),)))
        elif what == "untag":
            ledger.give_up(who, task.tags)
            ledger.removed |= {(task.uid, tag) for tag in task.tags}
            self.edit(who, task, Edit(remove_tags=task.tags))
        else:
            ledger.give_up(who, {getattr(task, what)} - {""})
            self.edit(who, task, Edit(**{what: ledger.new_word()}))
        if then and who != "phone":
            self.sync(who, then, pulls=False)

    @rule(
        who=lives, other=anyone, pick=picks, one=changes, two=changes, first=networks, then=networks
    )
    def race(self, who, other, pick, one, two, first, then):
        """Collisions are what matters, and would be rare by chance."""
        self.change(who, pick, one, then=None if first == "fine" else first)
        self.change(other, pick, two, then="fine")
        self.sync(who, then, pulls=True)

    def edit(self, who, task, edit):
        if who != "phone":
            editing.edit(self.lives[who].workspace, [task], Entry(edit))
            return
        categories = ",".join(edit.categories_after(task.categories))
        values = {name: getattr(edit, field) for field, name in PROPERTIES.items()}
        lines = [f"{name}:{value}" for name, value in values.items() if isinstance(value, str)]
        self.phone.edit(task.id, *lines, f"CATEGORIES:{categories}".removesuffix(":"))

    def delete(self, who, task):
        if who == "phone":
            self.phone.delete(task.id)
        else:
            status.delete(self.lives[who].workspace, [task])

    def move(self, who, task):
        self.ledger.restored.add(task.uid)  # it is new to that list, whatever befell it here
        [other] = set(LISTS) - {task.collection}
        if who != "phone":
            with suppress(Conflict):
                editing.edit(self.lives[who].workspace, [task], Entry(collection=other))
        elif [one.uid for one in self.seen_by(who)].count(task.uid) == 1:
            path = f"{self.folders[LISTS.index(other)]}{task.uid}.ics"
            self.phone.put(path, "\r\n".join([*self.phone.get(task.id), ""]))
            self.phone.delete(task.id)

    @rule(who=lives)
    def undo(self, who):
        before = self.seen_by(who)
        with suppress(Conflict):
            self.lives[who].undo()
        after = self.seen_by(who)
        self.ledger.give_up(who, words_in(*before) - words_in(*after))
        for task in set(before) ^ set(after):
            self.ledger.editors[task.uid].add(who)
            self.ledger.restored.add(task.uid)
            if task.uid not in self.ledger.unsure:
                for word in words_in(task) - words_in(*before):
                    self.ledger.given_up_by[word].discard(who)

    @rule(who=lives, network=networks, pulls=st.booleans())
    def sync(self, who, network, pulls):
        life = self.lives[who]
        with self.server.proxy.injecting(*NETWORKS[network]()):
            life.sync(thorough=False) if pulls else life.push()
        unanswered = life.store.rows("SELECT uid FROM outbox WHERE sent IS NOT NULL")
        self.ledger.unsure |= {uid for (uid,) in unanswered}

    @rule(who=lives, keep=st.sampled_from(Side))
    def settle(self, who, keep):
        life = self.lives[who]
        for stuck in life.state.stuck:
            row = outbox.by_id(life.store, stuck.id)
            assert row.clashes, f"the server refused a change: {row.refusal}"
            assert self.ledger.editors[row.uid] - {who}, "a conflict with nobody"
            mine = outbox.text_here(life.store, row)
            loser = row.theirs if keep is Side.MINE else mine
            if mine is None or row.theirs is None:
                self.ledger.restored.add(row.uid)
                lost = words_in(task_in(loser)) if loser else ()
            else:
                lost = {getattr(task_in(loser), field) for field in row.clashes} - {""}
            self.ledger.give_up(f"{who}'s choice", lost)
            self.ledger.editors[row.uid].add(who)
            conflicts.settle(life.workspace, stuck.id, keep)

    def teardown(self):
        with self.cleanup:
            for who, keep in zip(self.lives, Side, strict=True):
                self.sync(who, "fine", pulls=True)
                self.settle(who, keep)
                self.lives[who].sync_cleanly(thorough=False)
            self.lives["laptop"].sync_cleanly(thorough=False)
            views = [self.seen_by(who) for who in ("phone", *self.lives)]
        phone, laptop, desktop = (
            [(task.collection, task.uid, words_in(task)) for task in view] for view in views
        )
        assert phone == laptop == desktop
        self.ledger.check(views[0])


def test_everyone_converges_and_no_edit_is_lost(daemon):
    run_state_machine_as_test(
        lambda: Household(daemon),
        settings=settings(
            max_examples=7,
            stateful_step_count=30,
            suppress_health_check=list(HealthCheck),
            phases=[Phase.generate],  # shrinking against a real server would take many minutes
        ),
    )
