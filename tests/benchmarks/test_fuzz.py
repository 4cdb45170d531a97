import pytest

from benchmarks.fuzz import case_of, checker_of


@pytest.mark.parametrize(
    ("target", "cases", "endings"),
    [
        ("gtp", 25, {"answered"}),
        ("records", 200, {"refused", "read", "reviewed"}),
        ("options", 80, {"refused", "accepted", "run"}),
    ],
)
def test_a_moment_of_fuzzing_finds_no_fault(target, cases, endings, tmp_path):
    with checker_of(target, tmp_path) as check:
        assert {check(case_of(target, 0, number)) for number in range(cases)} == endings
