"""Finds the items of a conversation."""

from collections.abc import Sequence

from life_tui.capture.conversation import Calendar, Conversation, Setting
from life_tui.capture.extract.item import Item
from life_tui.capture.policy import Cue, Owner, Signals, Stance


def extract(conversation: Conversation, my_names: Sequence[str], calendar: Calendar) -> list[Item]:
    signals = Signals(Owner.USER, Cue.COMMAND, Stance.CONCRETE)
    listed = (said for said in conversation.utterances if said.setting is Setting.ACTION_LIST)
    return [Item(said.text[:80], said.text[:300], signals) for said in listed]
