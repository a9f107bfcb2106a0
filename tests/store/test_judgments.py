from life_tui.store import judgments


def test_an_answer_goes_unkept_while_another_process_writes(workspace):
    store = workspace.store
    patience = store.value("PRAGMA busy_timeout")
    with workspace.reopened() as other, other.store.transaction():
        judgments.keep_answers(store, "question", "answer")
    assert judgments.answers(store, "question") is None
    assert store.value("PRAGMA busy_timeout") == patience
    judgments.keep_answers(store, "question", "answer")
    assert judgments.answers(store, "question") == "answer"
