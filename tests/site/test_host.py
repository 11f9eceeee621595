from matnet.site.host import Host
from matnet.site.published import publish


def test_a_long_link_that_is_left_at_once_is_not_replayed(tmp_path):
    publish([], tmp_path)
    host = Host(tmp_path)
    host.open("simulator", "?data=spiral&hidden=8,8,8,8&epochs=100000&at=10000")
    run = host.session.run
    assert run.position.update == 10000 * run.per_epoch
    host.page("check")
    host.page("simulator")
    assert host.set("data", "iris")["previous"] == ""
    assert host.session.previous.awaits_long_replay
