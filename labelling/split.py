"""FrameNet 1.7's usual development and test documents, as open-sesame (Swayamdipta et al. 2017) lists them."""

from framecast.corpora.model import Sentence


def _named(**corpora: str) -> tuple[str, ...]:
    prefixes = {"LUCorpus": "LUCorpus-v0.3"}
    return tuple(f"{prefixes.get(c, c)}__{name}" for c, names in corpora.items() for name in names.split())


DEVELOPMENT = _named(
    ANC="110CYL072",
    KBEval="MIT",
    LUCorpus="20000415_apw_eng-NEW ENRON-pearson-email-25jul02",
    Miscellaneous="Hijack",
    NTI="NorthKorea_NuclearOverview WMDNews_062606",
    PropBank="TicketSplitting",
)
TEST = _named(
    ANC="110CYL067 110CYL069 112C-L013 IntroHongKong StephanopoulosCrimes WhereToHongKong",
    KBEval="atm Brandeis cycorp parc Stanford utd-icsi",
    LUCorpus="20000410_nyt-NEW AFGP-2002-602187-Trans enron-thread-159550 IZ-060316-01-Trans-1 SNO-525 "
    "sw2025-ms98-a-trans.ascii-1-NEW",
    Miscellaneous="Hound-Ch14 SadatAssassination",
    NTI="NorthKorea_Introduction Syria_NuclearOverview",
    PropBank="AetnaLifeAndCasualty",
)


def wording(sentence: Sentence) -> str:
    """The same for copies of a sentence, whatever their case, spacing and punctuation."""
    return "".join(filter(str.isalnum, "".join(sentence.tokens).lower()))
