import pytest

from pla_lab.hosts.links import is_loopback, site_link


@pytest.mark.parametrize("site", ["https://a.org/lab", "a.org/lab/", "https://a.org/lab/index.html?v=2#top"])
def test_a_sites_address_is_taken_as_people_paste_it(site):
    assert site_link(site, "Playground", "v=2") == "https://a.org/lab/?v=2"
    assert site_link(site, "Proof", "v=2") == "https://a.org/lab/Proof/?v=2"


def test_which_addresses_work_on_one_machine_only():
    own = ["localhost", "lab.localhost", "127.0.0.1", "[::1]", "0.0.0.0"]
    hosts = [*own, "192.168.1.7", "localhost.example.org", "classroom"]
    assert [host for host in hosts if is_loopback(f"http://{host}:8501/Proof")] == own
