#!/usr/bin/python3
"""Drives the checks, gdb, the trace and the dumps through an application. Usage: tools_test.py RUN_ONCE CC"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
from cases import Case, Outcome, read_cases, run_cases

RUN_ONCE, CC = (os.path.abspath(path) for path in sys.argv[1:3])
OUT_OF_RESOURCES = -5
FAULTY = ("out_of_bounds", "races", "other_faults")

SUMS = Case("sums", """// global: 8 4
// local: 4 2
// arg: out f32 32
// arg: i32 3
typedef struct { int count; float4 parts; } total;
float weigh(float x, int by) {
  float weighed = x * by;
  return weighed;
}
kernel void work(global float *out, int n) {
  local float tile[8];
  int id = get_local_id(1) * 4 + get_local_id(0), steps[2] = {id, -id};
  total t = {n, (float4)(id, 2, 3, 4)};
  tile[id] = weigh(id, n);
  barrier(CLK_LOCAL_MEM_FENCE);
  float mirrored = tile[7 - id];
  out[get_global_id(1) * 8 + get_global_id(0)] = mirrored + t.parts.x + steps[id % 2];
}
""")

SLOW = Case("slow", """// global: 64
// arg: inout i32 64 0 9
// arg: in i32 64 0 64
kernel void work(global int *a, global const int *b) {
  int i = get_global_id(0), sum = b[b[i]];
  for (int k = 0; k < a[i]; k++) sum = sum * sum + k;
  if (sum == 123456789) printf("%d", i);
  a[i] = sum;
}
""")


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(suffix=" é")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_cases(self, cases: list[Case], **settings: str) -> list[Outcome]:
        return run_cases([RUN_ONCE], cases, self.folder, **settings)


class Checks(InFolder):
    def check(self, cases: list[Case], **settings: str) -> None:
        for case, outcome in zip(cases, self.run_cases(cases, **settings)):
            with self.subTest(case.name):
                self.assertEqual(outcome.status, OUT_OF_RESOURCES if case.faults else 0, outcome.errors)
                reports = outcome.errors.splitlines()
                self.assertEqual(len(reports), len(case.faults), outcome.errors)
                for line, text in case.faults.items():
                    self.assertRegex(outcome.errors, f"portablecl: <source>:{line}: kernel work, .*{re.escape(text)}")

    def test_each_fault_is_reported_and_nothing_else(self) -> None:
        self.check(read_cases(*FAULTY, "right"), CHECK="1", THREADS="1")

    def test_bounds_checks_alone(self) -> None:
        self.check(read_cases("out_of_bounds", "right"), CHECK="bounds", THREADS="4")

    def test_threads_neither_make_nor_hide_a_race(self) -> None:
        cases = read_cases("races", "right")
        for case, outcome in zip(cases, self.run_cases(cases, CHECK="1", THREADS="4")):
            self.assertEqual("data race" in outcome.errors, bool(case.faults), case.name + outcome.errors)

    def test_debugging_changes_no_report(self) -> None:
        self.check(read_cases(*FAULTY, "right")[::4], CHECK="1", DEBUG="1", THREADS="1")

    def test_the_cache_keeps_checked_code_apart(self) -> None:
        race, = (case for case in read_cases("races") if case.name == "all_write_one_place")
        for check in ("0", "1", "bounds", "1", "0"):
            outcome, = self.run_cases([race], CHECK=check, CACHE_DIR=str(self.folder / "cache"))
            self.assertEqual("<source>:3: " in outcome.errors, check == "1", check)


@unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
class Debugger(InFolder):
    def gdb(self, case: Case, commands: list[str], **settings: str) -> str:
        options = [word for command in ["set breakpoint pending on", *commands] for word in ("-ex", command)]
        (self.folder / "case.cl").write_text(case.source)
        return subprocess.run(["gdb", "-nx", "-q", "-batch", *options, "--args", RUN_ONCE, "case.cl"], cwd=self.folder,
                              env=os.environ | settings, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout

    def test_it_stops_on_a_line_and_prints_variables_and_ids(self) -> None:
        names = ["get_global_id", "get_local_id", "get_group_id", "n", "id", "mirrored", "steps", "t", "tile"]
        printed = self.gdb(Case("sums", SUMS.source + "// options: -g -s case.cl\n"), [
            "break case.cl:17 if get_global_id[0] == 6 && get_global_id[1] == 3", "run",
            *(f"print {name}" for name in names), "next", "print out[30]", "delete", "continue"])
        self.assertRegex(printed, r"Breakpoint 1, work \(out=0x\w+, n=3\) at case.cl:17\n17\t  out\[get_global_id")
        self.assertEqual(re.findall(r"^\$\d+ = (.*)", printed, re.MULTILINE), [
            "{6, 3, 0}", "{2, 1, 0}", "{1, 1, 0}", "3", "6", "3", "{6, -6}", "{count = 3, parts = {6, 2, 3, 4}}",
            "{0, 3, 6, 9, 12, 15, 18, 21}", "15"], printed)
        self.assertIn("exited normally", printed)

    def test_it_needs_no_change_to_the_application(self) -> None:
        printed = self.gdb(SUMS, ["break <source>:8 if x == 5", "run", "backtrace 2", "print weighed", "print get_local_id"],
                           PORTABLECL_DEBUG="1")
        self.assertRegex(printed, r"#0  weigh \(x=5, by=3\) at <source>:8\n#1  .*work \(.*\) at <source>:14")
        self.assertIn("$1 = 15\n$2 = {1, 1, 0}\n", printed)

    def test_it_lists_the_dumped_source(self) -> None:
        printed = self.gdb(SUMS, ["break weigh", "run"], PORTABLECL_DEBUG="1", PORTABLECL_DUMP="dump")
        self.assertIn("7\t  float weighed = x * by;", printed)


class Profiling(InFolder):
    def test_the_trace_is_json_with_names_as_they_were(self) -> None:
        options = r'''-DA="\"\é 𝄞\" }]"'''
        odd = Case("odd", SLOW.source.replace("work", "größe").replace("64", "65536") + f"// kernel: größe\n// options: {options}\n")
        self.run_cases([odd, SUMS], TRACE=str(self.folder / "trace %p.json"), THREADS="4")
        path, = self.folder.glob("trace *.json")
        events = json.loads(path.read_bytes().decode("utf-8"))["traceEvents"]
        slices = [event for event in events if event["ph"] == "X"]
        self.assertEqual(path.name, f"trace {slices[0]['pid']}.json")
        self.assertEqual(slices[0]["args"], {"options": options})
        self.assertEqual([(event["name"], event["args"]["global size"]) for event in slices if event["cat"] == "kernel"],
                         [("größe", "65536"), ("work", "8 x 4")])
        self.assertLessEqual({"build", "quick code"}, {event["name"] for event in slices if event["cat"] == "build"})
        threads = {event["tid"]: event["args"]["name"] for event in events if event["name"] == "thread_name"}
        self.assertLessEqual({threads[event["tid"]] for event in slices}, {"application", "worker", "tuner"})
        launch = next(event for event in slices if event["cat"] == "kernel")
        shares = [event for event in slices if event["cat"] == "groups" and event["name"] == "größe"]
        self.assertTrue(shares)
        for share in shares:
            self.assertTrue(launch["ts"] <= share["ts"] and share["ts"] + share["dur"] <= launch["ts"] + launch["dur"])

    def test_bytes_that_are_no_text_are_replaced(self) -> None:
        (self.folder / "k.cl").write_bytes(SUMS.source.encode() + b"// options: -DA=\xff\xc3\xed\xa0\x80\x01z\n")
        subprocess.run([RUN_ONCE, "k.cl"], cwd=self.folder, env={"PORTABLECL_TRACE": "t.json"}, capture_output=True, check=True)
        events = json.loads((self.folder / "t.json").read_bytes().decode("utf-8"))["traceEvents"]
        self.assertIn({"options": "-DA=" + 5 * "\ufffd" + "\x01z"}, [event["args"] for event in events])

    def test_perf_names_a_kernel(self) -> None:
        busy = Case("busy", "// global: 4096\n// arg: out f32 4096\n// kernel: spin\nkernel void spin(global float *a) {\n"
                    "  float x = get_global_id(0);\n  for (int i = 0; i < 100000; i++) x = x * 0.5f + 1;\n"
                    "  a[get_global_id(0)] = x;\n}\n")
        data = str(self.folder / "perf.data")
        record = ["perf", "record", "-q", "-N", "-e", "cpu-clock:u", "-o", data]
        if not shutil.which("perf") or subprocess.run([*record, "true"], capture_output=True).returncode:
            self.skipTest("perf is not installed, or not allowed")
        run_cases([*record, RUN_ONCE], [busy], self.folder, PERF="1")
        report = subprocess.run(["perf", "report", "-i", data, "--stdio", "--sort", "dso,sym"], capture_output=True, text=True).stdout
        found = re.search(r"\[JIT\] tid (\d+) +\[\.\] spin", report)
        assert found, report
        os.remove(f"/tmp/perf-{found[1]}.map")


class Explaining(InFolder):
    REPORT = (r"kernel work: \d+ lanes along dimension 0, \d+ registers? at a time\n"
              r"  NAME:5: gather from 'b': the address depends on loaded data\n"
              r"  NAME:6: divergent loop: .*\n  NAME:7: serialised call: printf .*\n\Z")

    def test_the_build_log_has_the_report(self) -> None:
        with_option = Case("with_option", SLOW.source + "// options: -cl-portablecl-explain\n")
        plain, explained = self.run_cases([SLOW, with_option])
        self.assertEqual(plain.log, "")
        self.assertRegex(explained.log, self.REPORT.replace("NAME", "<source>"))
        self.assertEqual(self.run_cases([SLOW], EXPLAIN="1")[0].log, explained.log)

    def check_dump(self, folder: Path, kind: str) -> None:
        self.assertIn("@pcl.item(", next(folder.glob(f"work.{kind}.*-lower_work_items.ll")).read_text())
        self.assertIn("pcl_host_printf", next(folder.glob(f"work.{kind}.*-assembly.s")).read_text())

    def test_dumps_are_written_although_the_cache_has_the_code(self) -> None:
        cache = str(self.folder / "cache")
        self.run_cases([SLOW], CACHE_DIR=cache)
        self.run_cases([SLOW], CACHE_DIR=cache, DUMP=str(self.folder / "dump"))
        self.check_dump(self.folder / "dump", "quick")

    def test_the_offline_compiler_explains_and_dumps(self) -> None:
        (self.folder / "slow.cl").write_text(SLOW.source)
        done = subprocess.run([CC, "-cl-portablecl-explain", "--dump=dump", "slow.cl"], cwd=self.folder,
                              capture_output=True, text=True, check=True)
        self.assertRegex(done.stderr, self.REPORT.replace("NAME", "slow.cl"))
        self.check_dump(self.folder / "dump", "tuned1")


if __name__ == "__main__":
    pattern = f"*{os.environ.get('TESTBRIDGE_TEST_ONLY', '')}*"
    result = unittest.main(argv=[sys.argv[0], "-k", pattern], verbosity=2, exit=False).result
    failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
    print(f"{result.testsRun - len(result.skipped) - failed} passed, {failed} failed")
    sys.exit(failed > 0)
