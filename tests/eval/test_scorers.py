from dataclasses import replace

import pytest
from samples import frame, parsed

from framecast import (
    FramecastError,
    InputError,
    Sentence,
    evaluate_agreement,
    evaluate_frames,
    evaluate_links,
    evaluate_parallelism,
    evaluate_roles,
)  # fmt: skip
from framecast.eval.significance import bootstrap_interval, randomisation_p

TREE = parsed("Kim/PROPN/2/nsubj sold/VERB/0/root the/DET/4/det car/NOUN/2/obj ./PUNCT/2/punct")
SELL = frame("Sell", [1], Seller=[0], Goods=[2, 3])


def corpus(*frames, judged=None):
    return [replace(TREE, id=str(n), frames=tuple(found), judged=judged) for n, found in enumerate(frames, 1)]


def counts(result):
    return result.right, result.proposed, result.gold


def test_roles_match_exactly_but_for_punctuation_or_by_head():
    system = corpus([frame("Sell", [1], Seller=[0], Goods=[2, 3, 4])], [frame("Sell", [1], Goods=[3])])
    report = evaluate_roles(system, corpus([SELL], [SELL]))
    assert counts(report.end_to_end) == (2, 3, 4)
    assert report.end_to_end.f1 == pytest.approx(400 / 7)
    assert (counts(report.by_role["Goods"]), counts(report.by_frame["Sell"])) == ((1, 2, 2), (2, 3, 4))
    assert counts(evaluate_roles(system, corpus([SELL], [SELL]), by_head=True).end_to_end) == (3, 3, 4)


def test_the_thesis_measure_leaves_out_pairs_whose_frames_differ():
    source, gold = corpus([SELL], [SELL]), corpus([SELL], [replace(SELL, name="Give")])
    report = evaluate_roles(source, gold, source=source)
    assert (counts(report.parallel), counts(report.end_to_end)) == ((2, 2, 2), (2, 4, 4))
    frames = evaluate_frames(source, gold, source=source)
    assert (frames.precision, frames.recall) == (50, 100)
    parallelism = evaluate_parallelism(source, gold)
    assert (parallelism["frames"].f1, parallelism["roles"].f1) == (50, 100)


def test_only_what_was_judged_is_scored():
    system = corpus([SELL, frame("Vehicle", [3], Vehicle=[3])], [SELL], [SELL])
    gold = corpus([SELL], [], [], judged=(1,))
    gold[2].frames = None
    assert counts(evaluate_roles(system, gold).end_to_end) == (2, 4, 2)
    assert counts(evaluate_frames(system, gold)) == (1, 2, 1)


def test_bands_follow_the_errors_of_the_automatic_source():
    labelled = corpus([SELL], [frame("Sell", [1], Seller=[0], Goods=[3])], [frame("Sell", [1])])
    gold = corpus([SELL], [SELL], [SELL])
    bands = evaluate_roles(labelled, gold, source=gold, automatic_source=labelled).by_source_errors
    assert {band: counts(scores) for band, scores in bands.items()} == {"0": (2, 2, 2), "1": (1, 2, 2), "2+": (0, 0, 2)}


def test_other_tokens_are_mapped_and_other_text_is_refused():
    split = Sentence("1", ("Kim", "sold", "the", "c", "ar", "."), frames=(frame("Sell", [1], Goods=[2, 3, 4]),))
    assert counts(evaluate_roles([split], corpus([SELL])).end_to_end) == (1, 1, 2)
    with pytest.raises(FramecastError, match="sentence 1 is `Kim sold the car .` in the gold"):
        evaluate_roles([Sentence("1", ("Hello",), frames=())], corpus([SELL]))


def test_a_gold_sample_is_found_by_id():
    assert evaluate_roles(corpus([], [SELL], []), corpus([], [SELL])[1:]).end_to_end.f1 == 100
    with pytest.raises(InputError, match="has 2 sentences and the gold has 3"):
        evaluate_roles(corpus([], []), corpus([], [], []))


def test_files_that_agree_at_first_are_still_paired_by_id_or_else_by_order():
    gold = corpus([], [SELL], [])
    swapped = [gold[0], gold[2], gold[1]]
    assert evaluate_roles(swapped, gold).end_to_end.f1 == 100
    renamed = [gold[0], replace(gold[1], id="b"), replace(gold[2], id="2")]
    assert evaluate_roles(iter(renamed), iter(gold), compare=swapped).end_to_end.f1 == 100
    with pytest.raises(InputError, match="has 4 sentences and the gold has 3"):
        evaluate_roles([*gold, gold[0]], gold)


def test_agreement():
    give = replace(SELL, name="Give")
    first = corpus([SELL], [SELL], [give], [], judged=(1,))
    second = corpus([frame("Sell", [1], Goods=[3])], [give], [give], [], judged=(1,))
    chance = (2 * 1 + 1 * 2 + 1 * 1) / 16
    assert evaluate_agreement(first, second) == pytest.approx(
        (75, 600 / 7, 200 / 3, 100 * (0.75 - chance) / (1 - chance), 4)
    )


def test_link_error_rate_with_possible_links_and_gold_from_one(file):
    report = evaluate_links(file("system", "0-0 1-1 2-3\n"), file("gold", "1-1 2p2 3-3 4-4\n"), gold_base=1)
    assert (report.precision, report.recall, report.error_rate) == pytest.approx((200 / 3, 100 / 3, 50))
    with pytest.raises(InputError, match="too short to tell whether it counts from 0 or 1"):
        evaluate_links(file("system", "0-0\n"), file("gold", "1-1\n"))


@pytest.mark.parametrize(
    ("system", "gold", "error_rate"),
    [
        ("rwth-de-en/mgiza.grow-diag-final.talp", "rwth-de-en/gold.talp", 20.555),
        ("rwth-de-en/mgiza.intersection.talp", "rwth-de-en/gold.talp", 23.39),
        ("hansards-en-fr/enfr.awesome-align.out", "hansards-en-fr/enfr.gold", 4.07),
        ("bicici-de-en/de-en.ref.wa", "bicici-de-en/de-en.ref.wa", 0),
    ],
)
def test_known_link_error_rates(shared, system, gold, error_rate):
    assert evaluate_links(shared / "links" / system, shared / "links" / gold).error_rate == pytest.approx(
        error_rate, abs=0.005
    )


def test_flipped_links_are_refused(shared):
    with pytest.raises(InputError, match="add --flip-links"):
        evaluate_links(shared / "links/rwth-de-en/mgiza.reverse.talp", shared / "links/rwth-de-en/gold.talp")


def test_interval_and_randomisation_agree_with_the_binomial():
    low, high = bootstrap_interval([(1, 1, 1), (0, 1, 1)] * 200)
    assert (low, high) == pytest.approx((50 - 4.9, 50 + 4.9), abs=0.6)
    assert randomisation_p([(1, 1, 1)] * 5, [(0, 1, 1)] * 5) == pytest.approx(2 / 2**5, abs=0.01)
    assert randomisation_p([(1, 1, 1)] * 5, [(1, 1, 1)] * 5) == 1
