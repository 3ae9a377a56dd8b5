"""Numbers with points, commas and spaces in them. A language of "-" is one that the deck has not stated."""

import subprocess
import sys
from decimal import Decimal
from time import process_time

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from words.sameness import Phrases, identity, same

QUICK = settings(max_examples=300, derandomize=True, database=None, deadline=None)


def cases(text):
    rows = (line.split(" | ") for line in text.strip().splitlines())
    return [(None if each == "-" else each, card, said) for languages, card, said in rows for each in languages.split()]


EXACT = cases("""
fr de es ru it | 2,500 kg | 2,5 kg
fr de es it | 2.500 kg | 2500 kg
en zh hi | 2,500 kg | 2500 kg
en | 2.500 kg | 2.5 kg
en | 1,500 eggs | 1500 eggs
- en fr xx | 2,500 | 2,500!
- en fr xx | 1,000,000 | 1000000
- en de | 1.000.000 | 1 000 000
- en fr | 1,234.567 | 1.234,567
- en fr | 1 234,50 | 1234.5
- en fr | 0,500 kg | 0.5 kg
- en fr | 1234,567 | 1234.567
- en fr | 3,14 | 3.14
- en fr | 12\u202f500 | 12500
fr ru | 125 500,5 | 125500,5
- en de | 1'000 | 1000
- de | 1’234’567.50 | 1234567,5
- en | $1 000 | $1000
- de | €1'000 | 1000 €
- en hi | 1,00,000 | 100000
- en hi | 12,34,567.5 | 1,234,567.5
- ar | ٢٬٥٠٠ | 2500
- ar | ٢٫٥٠٠ | 2.5
- en | 2.50 kg | 2.5 kg
- en | 2.50 kg | 2.50, kg
- en | 2.0 miles | 2 miles
- en | $5.5 | $5.50
- fr | 2,50 | 2,5
fr | 2,000 | 2
- en | the 1,000th | the 1000th
- en de | 7.30 | 7:30
- en de | 1.10.2024 | 1/10/2024
- en | 192.168.1.1 | 192 168 1 1
- en | 1.5,2.5 | 1.5, 2.5
- en | 3.142 | 3 point 142
- en | 2,500 | two thousand five hundred
- fr | 2,500 | deux virgule cinq
- fr | 2,500 | deux virgule cinq cents
- fr | 2,500 | deux et demi
- fr | 3,014 | trois virgule zéro quatorze
- de | 2.500 | zweitausendfünfhundert
- en | 1,00,000 | a hundred thousand
- en | 2.50 miles | two and a half miles
- en | 2.0 kg | two kg
- en | 2.0 kg | two point zero kg
- en | 2.05 | two point oh five
- en | $2.05 | two dollars and five cents
- en | version 2.0 | version two point oh
- de | 19.05 Uhr | neunzehn Uhr fünf
""")
CHANGED = cases("""
- en zh xx | Pi is 3.142 | Pi is 3142
- fr de es ru it xx | 2,500 kg | 2500 kg
- en xx | 2,500 kg | 2,5 kg
- de | 2.500 kg | 2.5 kg
- en fr | 2,500 | 2.500
- fr | 2,500 | 2 500
- fr | $2,500 | $2500
- en | 2,000 | 2
- en | 9.580s | 9580s
- ru | 2,500 кг | 2500 кг
- en | 2.500 and 3 | 2500 and three
- | 2,500 and 3 | 2500 and three
- en fr | 1,234.567 | 1234567
- en fr | 0,500 | 500
- en fr | 1 234,567 | 1234567
- en | 1'234.567 | 1234567
- en | 1,00,000 | 1,000,000
- en | 100 200 | 100200
- ar | ٢٫٥٠٠ | 2500
- ar | ٣٫٥ | 3 5
- en fr | 2.05 kg | 2.5 kg
- en fr | 250 kg | 25 kg
- en fr | 20,0 kg | 2 kg
- en fr | 7:30 | 7.3
- en fr | 7:30 | 7,3
- en de | 7.30 | 7.3
- en | 7:30 | 730
- en fr | Python 3.10 | Python 3.1
- en | Web 2.0 | Web 2
- en de | version 1.100 | version 1.1
- en de | v1.100 | v1100
- en de | 1.10.0 | 1.1.0
- en de | 1.234.5 | 1234.5
- en de | 192.168.1.1 | 192168.1.1
- en de | 1.10.2024 | 1.1.2024
- de | am 1.10. | am 1.1.
- en | 3.142 | three thousand one hundred and forty-two
- en | 3.142 | three one four two
- en | 2,500 | two point five zero zero
- fr | 2,500 | deux mille cinq cents
- de | 2.500 | zwei Komma fünf null null
- en | 2.05 | two point five
- en | 2.005 | two point five
- en | 3.10 | three point one
- en | $5.50 | five dollars five
- en | $5.50 | 5 dollars 5
- en | 2.0 kg | two point kg
""")


@pytest.mark.parametrize(("language", "card", "said"), EXACT)
def test_exact(language, card, said):
    assert same(card, said, language)
    assert same(said, card, language)


@pytest.mark.parametrize(("language", "card", "said"), CHANGED)
def test_changed_and_no_repeat(language, card, said):
    assert not same(card, said, language)
    assert not same(said, card, language)
    assert identity(card, language) != identity(said, language)
    phrases = Phrases()
    assert [phrases.first_like(text, language) for text in (card, said)] == [card, said]


@QUICK
@given(st.sampled_from(["en", "fr", "es", "de", "ru", "hi", "it"]), st.integers(1, 10**8), st.data())
def test_an_amount_is_its_value_wherever_the_mark_falls(language, digits, data):
    one, other = (Decimal(digits).scaleb(data.draw(st.integers(-4, 2))) for _ in range(2))
    card = format_decimal(one, locale=language, decimal_quantization=False)
    said = format_decimal(other, "0.0000", locale=language)
    assert same(f"{card} kg", f"{said} kg", language) == (one == other)


@QUICK
@given(*[st.lists(st.sampled_from(["1", "0", "00", "500", ".", ",", " ", "'"]), max_size=5).map("".join)] * 2)
def test_digits_that_are_exact_in_no_language_are_exact_with_either_mark(one, other):
    card, said = f"2{one}0 kg", f"2{other}0 kg"
    if same(card, said):
        assert same(card, said, "en")
        assert same(card, said, "de")


@pytest.mark.parametrize("piece", ["9", "1,", "111,", "11,", "111 ", "2,500 ", "1:00 ", "$1.05 ", "äжαאか小ก1,000 "])
@pytest.mark.parametrize("language", [None, "fr"])
def test_the_longest_answer_is_judged_quickly(piece, language):
    text, times = piece * 600, []
    for ending in "xyz":  # The first try loads the languages' rules.
        began = process_time()
        assert not same(text[:300], text[:599] + ending, language)
        times.append(process_time() - began)
    assert min(times) < 0.05


def test_english_needs_no_locale_data():
    script = "import sys; from words.sameness import same; same('2,500', '2500', 'en'); print('babel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
