"""`Space` and `write` from many threads of a new process, whose caches are still cold."""

import json
import subprocess
import sys
from pathlib import Path

from auctions import Space

QUESTIONS = [
    {"bids": "1C-1H", "sequence": "1x-1y"},
    {"bids": "1C-1H", "sequence": "1x-1y", "declarer": "S"},
    {"bids": "1C-1D", "match": "... X ..."},
    {"bids": "1C-1D", "length": "5-9", "dealer": "E", "opener": "S"},
]

# It has no guard, so it would run again in a worker that loaded it.
IN_THREADS = """
import json, sys, threading
from concurrent.futures import ThreadPoolExecutor
import auctions

questions, main = json.loads(sys.argv[1]), sys.modules["__main__"]
together = threading.Barrier(len(questions))

def job(number):
    together.wait()
    space = auctions.Space(**questions[number])
    {job}

sys.modules["interegular"] = None  # which only slows Lark down
sys.setswitchinterval(1e-4)
with ThreadPoolExecutor(len(questions)) as threads:
    print(json.dumps(list(threads.map(job, range(len(questions))))))
assert sys.modules["__main__"] is main
"""


def in_threads(job, questions):
    Path("script.py").write_text(IN_THREADS.format(job=job))
    return json.loads(subprocess.check_output([sys.executable, "script.py", json.dumps(questions)]))


def test_spaces_answer_as_in_one_thread():
    answers = (
        "[space.count, str(space.count_by('contract')), space.rank(space[-7]),"
        " list(map(str, space.sample(2000, 5))), list(map(str, space[:300]))]"
    )
    expected = [eval(answers, {"space": Space(**question)}) for question in QUESTIONS]
    assert in_threads(f"return {answers}", QUESTIONS) == expected


def test_files_and_parts_are_written_as_by_one_thread():
    job = (
        "return [auctions.write(space, f'{number}.txt'),"
        " auctions.write(space, f'parts-{number}', parts=1)]"
    )
    for number, counts in enumerate(in_threads(job, QUESTIONS[1:])):
        space = Space(**QUESTIONS[1:][number])
        parts = "".join(path.read_text() for path in sorted(Path().glob(f"parts-{number}/part-*")))
        assert counts == [space.count, space.count]
        assert parts == Path(f"{number}.txt").read_text() == "".join(f"{a}\n" for a in space)
