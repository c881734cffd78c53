import numpy as np

from gradecli.checks.hash_file import HashFile


def test_arrays_come_back_whole_between_appends():
    random, stored, arrays = np.random.default_rng(0), HashFile(), []
    for length in (5, 0, 3000, 1, 70):
        arrays.append(random.integers(0, 2**32, length, dtype=np.uint64))
        stored.append(arrays[-1])
        for index in random.permutation(len(arrays)):
            assert stored[index].tolist() == arrays[index].tolist()
