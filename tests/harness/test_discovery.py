"""The startup hook, in an interpreter of its own."""

import subprocess
import sys

from lm_eval_personality.design.catalogue import catalogue


def python(*arguments, **settings):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **settings)


def test_other_programs_import_nothing_of_ours_but_the_hook(tmp_path):
    ours = "import sys; print([name for name in sys.modules if 'lm_eval' in name or name in ('yaml', 'numpy')])"
    assert python("-c", ours, cwd=tmp_path).stdout.strip() == "['_lm_eval_personality_hook']"


def test_the_harness_lists_our_tasks_beside_its_own(tmp_path):
    listing = python("-m", "lm_eval", "ls", "tasks", cwd=tmp_path).stdout
    assert all(f"|{task} " in listing for task in (*catalogue(), "personality", "hellaswag"))


def test_a_bad_option_stops_the_command_before_the_model_loads(tmp_path):
    flags = ["--model", "no-such-type", "--tasks", "mpi_120", "--metadata", '{"personality": {"persona": 5}}']
    done = python("-m", "lm_eval", *flags, cwd=tmp_path)
    assert done.returncode == 1 and "Unknown option 'persona'" in done.stderr and "Traceback" not in done.stderr
