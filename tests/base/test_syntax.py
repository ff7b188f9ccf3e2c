import gc
import time
from concurrent.futures import ThreadPoolExecutor

from visualizer.base.syntax import module_of


def test_threads_may_parse_while_the_collector_lets_others_run():
    def give_way(phase, info):
        time.sleep(0.0001)

    def parse(depth):
        return parse(depth - 1) if depth else len(module_of("x = [a + b, (c, d)]\n" * 200).body)

    gc.callbacks.append(give_way)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(parse, range(8))) == [200] * 8
    finally:
        gc.callbacks.remove(give_way)
