"""A table's file is read as it was meant, or refused with its line and the cause."""

import os
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest
from harness import DATA, ROUND_OFF, command, error_of, gas_in, rankine, run, write_deck

SQUARE = {"box": {"cells": [2, 2], "min": [0, 0], "max": [1, 1]}}
SCOPE = [[-2e-6, 0.02], [-1e-6, 0.04], [0, 1.5], [1e-6, 2.5], [2e-6, -0.5]]
THOUSANDS = [[0, 0], [0.001, 950], [0.002, 1250], [0.003, 101325], [0.004, 900]]
RAMP = [[float(f"{n}e-6"), n / 10] for n in range(-4, 6)]


def deck_with(**tables):
    return gas_in(SQUARE, tables=tables, time={"end": 1, "max_cycles": 1}, output={"dumps": 0},
                  checkpoint={"every_cycles": 1})


def table_of(source, keys):
    """The source is the name of a sample, or the text or bytes of a file."""
    if isinstance(source, str) and source.isidentifier():
        return {"file": str(DATA / "tables" / f"{source}.csv"), **keys}
    Path("p.csv").write_bytes(source if isinstance(source, bytes) else source.encode())
    return {"file": "p.csv", **keys}


@pytest.mark.parametrize("source, keys, points", [
    *[(name, {}, THOUSANDS) for name in ("thousands_quoted", "thousands_tab", "thousands_de")],
    *[(name, {}, SCOPE) for name in ("date_title", "dashes", "utf16_cyr", "blank_first_value")],
    ("thousands_dec", {}, THOUSANDS[:3]),
    ("unicode_minus", {}, [[-0.002, -0.5], [-0.001, -0.2], [0, 1], [1, 2]]),
    ("nbsp_lead", {}, [[0, 5], [1, 2], [2, 3]]),
    ("units_row", {}, [[0, 101325.5], [0.001, 1250.25], [0.002, 950.5], [0.0035, 20000],
                       [0.004, -12.5]]),
    ("fortran_D", {}, [[0, 1], [0.001, 2]]),
    ("two_channels", {"columns": ["x-axis", 2]}, SCOPE),
    ("two_channels", {"columns": [1, 3]}, [[time, 0] for time, _ in SCOPE]),
    ("pandas_index", {"columns": ["t", "p"]}, SCOPE),
    ("utf16_cyr", {"columns": ["время", "давление"]}, SCOPE),
    ("settings_beside_data", {"columns": [4, 5]}, RAMP),
    ("settings_beside_data_2", {"columns": [4, 5]}, RAMP),
    ("sample_index", {"columns": [1, 2]}, [[n, value] for n, (_, value) in enumerate(SCOPE)]),
    ("one_col_dec_comma", {"columns": [1, 2]}, [[0, 5], [1, 25], [2, 75]]),
    ("x-axis,1,2\ns,V,V\n0,3,4\n1,5,6\n", {"columns": [2, 3]}, [[3, 4], [5, 6]]),
    ("Source,CH2\n\nTIME,CH1,CH2\n0,1,2\n1,,4\n", {"columns": ["time", "CH2"]}, [[0, 2], [1, 4]]),
    ("# p t\n5 0\n#6 0.5\n7 1\n", {"columns": ["t", "p"]}, [[0, 5], [1, 7]]),
    ("t,p,note\n0,1,a; b\n1,2,\n", {"columns": [1, 2]}, [[0, 1], [1, 2]]),
    ("0;1.250,5\n1;1\u202f250,5\n2;2'000\n", {}, [[0, 1250.5], [1, 1250.5], [2, 2000]]),
    ("0;1,250\n1;2,500\n", {}, [[0, 1.25], [1, 2.5]]),
    ("0 1.250\n1\t2.500\n", {}, [[0, 1.25], [1, 2.5]]),
    ("0\t1,250\n", {"decimal_mark": "point"}, [[0, 1250]]),
    ("0\t1,250\n", {"decimal_mark": "comma"}, [[0, 1.25]]),
    ("0 , 1\r1 , 2\r\n2 , 3\n", {}, [[0, 1], [1, 2], [2, 3]]),
    ("0,5 1,5\n1,5 250,5\n", {}, [[0.5, 1.5], [1.5, 250.5]]),
    (",0,,1\n,1,,2\n", {}, [[0, 1], [1, 2]]),
    ("\ufeff0,1\n1,\u22122\n".encode("utf-16-be"), {}, [[0, 1], [1, -2]]),
    ("t (µs),p\n0,1\n".encode("cp1252"), {}, [[0, 1]])])
def test_a_file_is_read_as_it_was_meant(source, keys, points):
    with h5py.File(run(deck_with(p=table_of(source, keys))).folder / "checkpoint_1.h5") as file:
        assert file["tables/0"][()].tolist() == points


@pytest.mark.parametrize("source, keys, line, cause", [
    ("error_cell", {}, 2, "expected two finite numbers"),
    ("ragged", {}, 3, "'columns'"),
    ("ragged", {"columns": [1, 2]}, 3, "expected two finite numbers"),
    ("one_col_dec_comma", {}, 1, "decimal commas"),
    ("sample_index", {}, 2, "counts samples"),
    ("two_channels", {}, 3, "'columns'"),
    ("pandas_index", {}, 2, "'columns'"),
    ("settings_beside_data", {}, 1, "'columns'"),
    ("settings_beside_data_2", {}, 1, "'columns'"),
    ("two_channels", {"columns": ["second", "Volt"]}, 2, "several columns"),
    ("two_channels", {"columns": [1, 4]}, 7, "no row with numbers in columns 1 and 4"),
    ("0\t950\n1\t1,250\n", {}, 2, "1,250 may be 1250 or 1.25"),
    ("0;950\n1;1.250\n", {}, 2, "decimal_mark"),
    ('0,950\n1,"1,250"\n', {}, 2, "decimal_mark"),
    ("0.5;1\n1;2,5\n", {}, 2, "decimal mark is a point"),
    ("0.5;1\n1;1,25,000\n2;3\n", {}, 2, "expected two finite numbers"),
    ("t,p\n0,101,325\n1,950\n", {"columns": [1, 2]}, 2, "expected 2 fields"),
    ("0 1 2\n1   3\n", {"columns": [1, 2]}, 2, "expected 3 fields"),
    ("t (s) p (Pa) q\n0 1 2\n", {"columns": ["t", "p"]}, 1, "5 words above 3 columns"),
    ("p,Time (s)\n1,0\n2,1\n", {}, 1, "'columns: [2, 1]'"),
    ("t,p\n,5\n1,2\n", {}, 2, "expected two finite numbers"),
    ("t,p\n0 s,5 Pa\n1,2\n", {}, 2, "expected two finite numbers"),
    ("(0.5),(1.125)\n1,2\n", {}, 1, "expected two finite numbers"),
    ("0,1\n#N/A,#N/A\n2,3\n", {}, 2, "expected two finite numbers"),
    ("0,1\n1,\n2,3\n", {}, 2, "expected two finite numbers"),
    ("0,1\nt,p\n2,3\n3,4\n", {}, 2, "expected two finite numbers"),
    ("a,0,1\nb,1,2\n,t,p\nc,2,3\n", {"columns": [2, 3]}, 3, "expected two finite numbers")])
def test_a_doubtful_file_is_refused_with_its_line(source, keys, line, cause):
    deck = write_deck(deck_with(p=table_of(source, keys)))
    message = error_of(rankine("check", deck, expect=2))
    assert f".csv:{line}: " in message and cause in message


@pytest.mark.parametrize("source, keys, cause", [
    (b"PK\3\4\0\0", {}, "is not text"),
    ("0,1\n".encode("utf-16")[:-1], {}, "cut off"),
    ("time,pressure\n0,1\n", {"columns": ["time", "presure"]}, "did you mean 'pressure'?"),
    ("t,p\n0,1\n", {"columns": ["t", 1]}, "column 1 twice"),
    ("0,1\n", {"columns": [0, 1]}, "must be from 1"),
    ("0,1\n", {"columns": [1]}, "two columns"),
    pytest.param("0,1\n" * 1_000_001, {}, "at most 1000000 rows", id="too many rows")])
def test_other_faults_are_named(source, keys, cause):
    deck = write_deck(deck_with(p=table_of(source, keys)))
    assert cause in error_of(rankine("check", deck, expect=2))


def test_the_log_and_check_show_the_rows_and_the_range():
    deck = deck_with(p=table_of("t,p\n0,7\n0.5,101325\n2,-3\n", {}), q={"points": [[1, 2]]})
    part = run(deck)
    summary = "p: 3 rows from 0 to 2, with values from -3 to 101325"
    for log in (part.result.stdout, rankine("check", write_deck(deck)).stdout):
        assert f"{summary}; lines 2 to 4 of " in log and "q: 1 row from 1 to 1" in log
    assert summary in rankine("restart", part.folder).stdout


def test_a_small_file_takes_little_memory():
    def peak_mebibytes(table):
        process = subprocess.Popen(command("check", write_deck(deck_with(p=table))))
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        assert status == 0
        return usage.ru_maxrss / 1024
    # The limit on a file is 128 MiB, and none of that is to be taken in advance.
    assert (peak_mebibytes(table_of("0,1\n1,2\n", {})) <
            peak_mebibytes({"points": [[0, 1], [1, 2]]}) + 8)


TUBE = {"box": {"cells": [100, 1], "min": [0, 0], "max": [1, 0.01]}}


def driven_by(values, kind, pressure, value="trace(t)"):
    """A tube with a trace at one end, that lasts for too short a time to reach the other."""
    rows = zip(np.linspace(0, 0.3, len(values)).tolist(), values.tolist())
    Path("trace.csv").write_text("".join(f"{time},{level}\n" for time, level in rows))
    value = f"{pressure} + {value}" if kind == "pressure" else [value, 0]
    return gas_in(TUBE, tables={"trace": {"file": "trace.csv"}}, time={"end": 0.3},
                  initial=[{"density": 1, "pressure": pressure}],
                  boundaries=[{"type": "wall"}, {"group": "xmin", "type": kind, "value": value}])


def bell(rows):
    return np.exp(-np.linspace(-4, 4, rows)**2)


def noise(rows, width=1):
    """Its standard deviation is 1, and it stays alike over `width` rows."""
    sums = np.cumsum(np.random.default_rng(1).normal(size=rows + width))
    return (sums[width:] - sums[:-width]) / np.sqrt(width)


def integral(values):
    return 0.3 * np.mean(values[1:] + values[:-1]) / 2


def delivered(result, kind):
    """The impulse on each unit of area, or the stroke."""
    if kind == "pressure":
        return result.history()["momentum_x"][-1] / 0.01
    return result.dump()["Points"][:, 0].min()


@pytest.mark.parametrize("kind, pressure, rows, level, width", [
    ("pressure", 1, 1_000_000, 0.02, 1), ("pressure", 1, 100_000, 0.001, 1),
    ("pressure", 1, 100_000, 0.2, 1), ("pressure", 1, 100_000, 0.05, 100),
    ("pressure", 1, 5000, 0.05, 1), ("pressure", 0, 100_000, 0.02, 1),
    ("velocity", 1, 100_000, 0.05, 1)])
def test_a_noisy_trace_delivers_its_impulse_in_few_cycles(kind, pressure, rows, level, width):
    smooth = run(driven_by(bell(5000), kind, pressure))
    values = bell(rows) + level * noise(rows, width)
    noisy = run(driven_by(values, kind, pressure))
    # A pressure's mean is exact. A velocity is of second order, and is held to a table's tolerance.
    assert delivered(noisy, kind) == pytest.approx(integral(values),
                                                   rel=ROUND_OFF if kind == "pressure" else 2e-3)
    assert noisy["cycles"] <= 3 * smooth["cycles"]


def test_the_stairs_of_an_8_bit_trace_are_noise():
    values = np.round(255 * bell(50_000)) / 255
    result = run(driven_by(values, "pressure", 1))
    assert delivered(result, "pressure") == pytest.approx(integral(values), rel=ROUND_OFF)
    assert result["cycles"] <= 3 * run(driven_by(bell(5000), "pressure", 1))["cycles"]


@pytest.mark.parametrize("kind", ["pressure", "velocity"])
def test_a_short_pulse_stands_out_of_the_noise(kind):
    values = 0.01 * noise(50_000)
    values[20_000:20_100] += 2
    result = run(driven_by(values, kind, 1))
    assert delivered(result, kind) == pytest.approx(integral(values), rel=0.02)
    assert result["cycles"] < 500  # One for each hundred rows.


def test_the_mean_is_of_the_formula_and_not_of_the_table():
    values = 0.3 * noise(50_000)
    result = run(driven_by(values, "pressure", 1, "trace(t)^2 * (1 + y - y)"))
    start, end = values[:-1], values[1:]
    assert delivered(result, "pressure") == pytest.approx(
        0.3 * np.mean(start**2 + start * end + end**2) / 3, rel=ROUND_OFF)


@pytest.mark.parametrize("kind", ["pressure", "velocity"])
def test_a_restart_within_a_noisy_trace_ends_with_the_same_bits(kind):
    deck = driven_by(bell(20_000) + 0.05 * noise(20_000), kind, 1)
    whole = run(deck)
    part = run(deck, {"time.max_cycles": whole["cycles"] // 2, "checkpoint.every_cycles": 1000})
    rankine("restart", part.folder, sets={"time.max_cycles": None}, ranks=2)
    assert part["state_hash"] == whole["state_hash"]
