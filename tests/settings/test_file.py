import re
from pathlib import Path

import pytest

from life_tui.errors import InvalidInput
from life_tui.settings.file import load_settings, save_setting
from life_tui.settings.readers import dotted_keys
from life_tui.settings.schema import Settings
from life_tui.store.workspace import open_workspace

MANUAL = Path(__file__).parents[2] / "docs" / "settings.md"
EXAMPLE = """\
[me]
names = ["Sam", "Sam Rivera"]
emails = ["sam@example.org"]
goals = ["Open a café"]

[policy]
career_floor = true
reserve_percent = 40

[working_hours]  # Mondays only
mon = ["09:00-12:00", "13:00-17:00"]

[judge]
provider = "local"
model = "jev-1.13.0"

[capture]
enabled = true
expire_hours = 48
watch = ["~/Mail/INBOX", "~/notes"]

[research]
dir = "~/research"
gitea = { url = "https://git.example.org", repo = "sam/research", token_command = "pass gitea" }
"""


@pytest.fixture
def path(home):
    return home / "config.toml"


def test_no_file_means_the_defaults(path):
    assert load_settings(path) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_full_file_loads_however_it_was_saved(path, encoding, newline):
    path.write_text(EXAMPLE, encoding, newline=newline)
    settings = load_settings(path)
    assert settings.me.goals == ("Open a café",)
    assert settings.working_hours == {"mon": ((540, 720), (780, 1020))}
    assert settings.capture.watch[1] == Path.home() / "notes"
    assert settings.research.gitea.repo == "sam/research"


def test_what_a_web_page_does_to_it_is_undone_outside_strings_and_comments(path):
    path.write_text(
        "[policy]\xa0# it's “True”\ncareer_floor\xa0=\xa0False\n"
        """[me]\nnames = [“Sam”, "“True”\xa0Sam", 'False']""",
        "utf-8",
    )
    settings = save_setting(path, ["theme"], "nord")
    assert settings.policy.career_floor is False
    assert settings.me.names == ("Sam", "“True”\xa0Sam", "False")
    assert "# it's “True”" in path.read_text("utf-8")


def test_letter_case_and_a_lone_value_for_a_list_are_forgiven(path):
    path.write_text('Default_Strength = "Queued"\n[ME]\nnames = "Sam"')
    settings = load_settings(path)
    assert (settings.default_strength, settings.me.names) == ("queued", ("Sam",))


@pytest.mark.parametrize(
    ("text", "key", "advice"),
    [
        ("[polcy]", "polcy", "key is policy"),
        ("[policy]\ncarrer_floor = true", "policy.carrer_floor", "key is policy.career_floor"),
        (
            "career_floor = true",
            "career_floor",
            "policy.career_floor: move the line under [policy]",
        ),
        ('[me]\ndate_order = "dmy"', "me.date_order", "date_order: move the line above the first"),
        ('[research]\ngitea = { token = "x" }', "gitea.token", "research.gitea.token_command"),
        ('[working_hours]\nmonday = "9:00-12:00"', "working_hours.monday", "working_hours.mon."),
        ('[working_hours]\nmon = "17:00-09:00"', "working_hours.mon", "09:00-12:00"),
        ('default_strength = "activ"', "default_strength", "nearest is 'active'"),
        ('[policy]\ncareer_floor = "no"', "policy.career_floor", "true or false"),
        ("[policy]\nreserve_percent = 140", "policy.reserve_percent", "0 to 100"),
        ("[capture]\nexpire_hours = true", "capture.expire_hours", "whole number"),
        ("[me]\nnames = [1]", "me.names", "in quotes"),
        ('judge = "off"', "judge", "[judge]"),
        ('[keys]\nundoo = "U"', "keys.undoo", "keys.undo."),
        ('[keys]\nundo = "control-z"', "keys.undo", "ctrl+x"),
        ('[keys]\nundo = "q"', "keys.undo", "keys.quit"),
        ("\ntheme = nord", "line 2", "TOML"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_fix_and_makes_no_store(path, text, key, advice):
    path.write_text(text)
    with pytest.raises(InvalidInput) as caught, open_workspace():
        pass
    assert [part for part in (str(path), key, advice) if part not in str(caught.value)] == []
    assert list(path.parent.iterdir()) == [path]


def test_saving_keeps_the_comments_and_puts_each_key_in_its_place(path):
    path.write_text(EXAMPLE, "utf-8")
    save_setting(path, ["theme"], "nord")
    save_setting(path, ["filters", "Quick"], "~<10m")
    saved = save_setting(path, ["filters", "QUICK"], '~<30m "[x]"')
    assert saved == load_settings(path)
    assert (saved.theme, saved.filters) == ("nord", {"quick": '~<30m "[x]"'})
    assert EXAMPLE in path.read_text("utf-8")
    assert save_setting(path, ["filters", "Quick"], None).filters == {}


@pytest.mark.parametrize(("text", "value"), [("# mine\n", "ymd"), ("broken = = 1\n", "dmy")])
def test_a_save_that_would_leave_bad_settings_changes_nothing(path, text, value):
    path.write_text(text)
    with pytest.raises(InvalidInput):
        save_setting(path, ["date_order"], value)
    assert path.read_text() == text


def test_saving_writes_through_a_link(path, tmp_path):
    (tmp_path / "dotfile").touch()
    path.symlink_to(tmp_path / "dotfile")
    save_setting(path, ["theme"], "nord")
    assert load_settings(tmp_path / "dotfile").theme == "nord"


def test_the_manual_names_every_key_and_no_other_and_its_example_loads(path):
    manual = MANUAL.read_text("utf-8")
    section = manual.partition("\n## Keys\n")[2].partition("\n## ")[0]
    first_column = " ".join(re.findall(r"^\| (`[^|]+)", section, re.MULTILINE))
    assert sorted(re.findall(r"`([\w.]+)`", first_column)) == sorted(dotted_keys(Settings))
    path.write_text(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1], "utf-8")
    assert load_settings(path) != Settings()
