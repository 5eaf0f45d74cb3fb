from framecast.corpora.memo import memo


def test_a_result_is_remembered_until_the_memo_is_full():
    calls = []
    doubled = memo(2)(lambda number: calls.append(number) or 2 * number)
    assert list(map(doubled, (1, 2, 1, 3, 1))) == [2, 4, 2, 6, 2]
    assert calls == [1, 2, 3, 1]
