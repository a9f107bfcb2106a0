from zoneinfo import ZoneInfo

import pytest

from life_tui.errors import InvalidInput
from life_tui.settings.environment import find_clock, find_paths


def test_life_home_holds_everything_and_without_it_the_platform_decides(home, monkeypatch):
    paths = find_paths()
    assert {paths.settings.parent, paths.store.parent, paths.log.parent} == {home}
    monkeypatch.delenv("LIFE_HOME")
    assert find_paths().store.parent.name == "life"


@pytest.mark.parametrize("now", ["2027-01-14T00:00Z", "2027-01-14T01:00+01:00", "2027-01-14 09:00"])
def test_life_now_fixes_the_clock_and_without_an_offset_is_local(monkeypatch, now):
    monkeypatch.setenv("TZ", ":Asia/Tokyo")
    monkeypatch.setenv("LIFE_NOW", now)
    assert find_clock().read().isoformat() == "2027-01-14T00:00:00+00:00"


@pytest.mark.parametrize(
    ("name", "value", "good"),
    [
        ("LIFE_NOW", "soon", "2027-01-14"),
        ("LIFE_NOW", "0001-01-01", "2027-01-14"),
        ("TZ", "Europe/Atlantis", "Europe/Vienna"),
    ],
)
def test_a_bad_variable_is_named_with_a_good_value(monkeypatch, name, value, good):
    monkeypatch.setenv(name, value)
    with pytest.raises(InvalidInput, match=f"{name}.*{good}"):
        find_clock()


@pytest.mark.parametrize(
    ("target", "zone"),
    [
        ("../usr/share/zoneinfo/Asia/Tokyo", "Asia/Tokyo"),
        ("/var/db/timezone/zoneinfo/America/Lima", "America/Lima"),
        ("/etc/static/localtime", "Europe/Oslo"),
        (None, "Europe/Oslo"),
    ],
)
def test_without_tz_the_systems_link_names_the_zone_or_else_tzlocal_does(
    monkeypatch, tmp_path, target, zone
):
    if target:
        (tmp_path / "localtime").symlink_to(target)
    monkeypatch.delenv("TZ")
    monkeypatch.setattr("life_tui.settings.environment._ZONE_LINK", tmp_path / "localtime")
    monkeypatch.setattr("tzlocal.get_localzone", lambda: ZoneInfo("Europe/Oslo"))
    assert find_clock().zone.key == zone
