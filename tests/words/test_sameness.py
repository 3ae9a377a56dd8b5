import pytest
from babel.numbers import format_decimal
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from words.sameness import Phrases, has_words, same

QUICK = settings(max_examples=150, derandomize=True, database=None, deadline=None)
ENGINES = {language: RbnfEngine.for_language(language) for language in ("en", "fr", "es", "de", "ru", "zh")}
NOUNS = {"en": "geese", "fr": "oies", "es": "gansos", "de": "Gänse", "ru": "гусей", "zh": "只鹅"}
ALPHABETS = [
    "abcdefghijklmnopqrstuvwxyz",
    "абвгдежзийклмнопрстуфхцчшщъыьэюя",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "ابتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "אבגדהוזחטיכלמנסעפצקרשת",
    "かがきぎはばぱつっやゃ",
    "กขคงจ่้ิี",
    "कखगािीुू",
]


def pairs(text):
    return [tuple(line.split(" | ")) for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("card", "said"),
    pairs("""
a hundred shoes | 100 shoes
a hundred and one nights | 101 nights
the hundred-year nap | the 100-year nap
a million and two | 1,000,002
a million bees | 1 million bees
born in 1999 | born in nineteen ninety-nine
in 1905 and 2024 | in nineteen oh five and two thousand and twenty-four
1,500 eggs | fifteen hundred eggs
the 1980s | the nineteen eighties
agent 007 | agent oh oh seven
five dollars | $5
5 dollars | $5.00
a dollar | $1
$5.50 | five dollars and fifty cents
$5.50 | 5 dollars 50
£3.05 | three pounds five
£0.50 | fifty pence
$2.5 million | two point five million dollars
50% off | fifty per cent off
3.14 | three point one four
3.142 | three point one four two
at 7:30 | at seven thirty
at 7:30 | at 7.30
at 7:05 | at seven oh five
at 7:00 | at seven o'clock
at 7:30 | at half past seven
at 7:45 | at a quarter to eight
at 12:50 | at ten to one
at 12:00 | at noon
à 8h30 | à huit heures et demie
a las 7:15 | a las siete y cuarto
um 7:30 | um halb acht
um 19.30 Uhr | um neunzehn Uhr dreißig
в 7:30 | в полвосьмого
7:30 | 七点半
7:20 | 七点二十分
2.5 miles | two and a half miles
$1.5m | one and a half million dollars
$5k | five thousand dollars
.5 miles | 0.5 miles
1,5 Brote | anderthalb Brote
July 4, 1776 | July fourth, seventeen seventy-six
8 марта | восьмого марта
в 1999 | в тысяча девятьсот девяносто девятом
die 80er | die Achtziger
1 000 000 € | un million d'euros
100 руб. | сто рублей
100% | 百分之百
el 100% | el cien por cien
#1 fan | number one fan
#1 fan | 1 fan
2個人 | 兩個人
Käse | Kaese
ज़रूर हँसी | जरूर हंसी
2½ cups | two and a half cups
it was -5° | it was minus five degrees
it was −5 | it was -5
20°C | twenty degrees Celsius
2+2 | two plus two
rooms 5-7 | rooms 5 7
wait - 5 geese | wait, five geese
1,2,3 go | 1, 2, 3, go
100, 200 | 100 200
the 21st | the twenty-first
une pomme | 1 pomme
quatre-vingt-un euros | 81 €
12 500 oies | douze mille cinq cents oies
la 1re et le 2ème | la première et le deuxième
à 7h30 | à sept heures trente
3,5 % | trois virgule cinq pour cent
veintiuna gatas | 21 gatas
el 1.º | el primero
el cien por ciento | el 100%
einen Apfel | 1 Apfel
tausend Gänse | 1.000 Gänse
am 3. Mai 1999 | am dritten Mai neunzehnhundertneunundneunzig
um 7:30 | um sieben Uhr dreißig
две кошки с пятью котятами | 2 кошки с 5 котятами
в 1999 году | в тысяча девятьсот девяносто девятом году
3-й день за 5 ₽ | третий день за пять рублей
两只猫 | 2只猫
一百零五只猫 | 105只猫
二〇二四年 | 2024年
百分之五十 | 50%
٣ قطط | 3 قطط
ılık ışık | ILIK IŞIK
İstanbul | istanbul
كَتَبَ الوَلَدُ | كتب الولد
أحمد فـــي | احمد في
שָׁלוֹם | שלום
ねこ | ネコ
ﾊﾟﾝ | ぱん
οδός | ΟΔΟΣ
за́мок | замок
Straße | STRASSE
a cat | a c\u0430t
a cat | \u0430 cat
no | n\u043e
Book of love | \u0412ook of lo\u03bde
мой кот | мой кoт
café | caf\u0435\u0301
ВОР is a word | вор is a word
soup | so\u3164u\u200dp
I ❤️ soup | I ❤ soup
"""),
)
def test_exact(card, said):
    assert same(card, said)
    assert same(said, card)


@pytest.mark.parametrize(
    ("card", "said"),
    pairs("""
it was -5 outside | it was 5 outside
it was -5 outside | it was five outside
I ❤️ soup | I 💩 soup
I ❤️ soup | I soup
a ladder | 1 ladder
un chat | une chat
3 geese | third geese
3 geese | 3rd geese
one two | 12
1 2 | 12
20 1 | 21
3.5 | 35
3.5 | 3 5
2.05 | 2.5
.5 miles | 5 miles
10² | 102
at 7:30 | at half past eight
um 7:30 | um halb sieben
at 7:45 | at quarter to seven
at 7:20 | at twenty to seven
2.5 miles | three and a half miles
2.55 miles | two and a half miles
$5k | five dollars
#1 fan | #2 fan
Poet | Pot
$5 | £5
$5 | 5
$5 | five pounds
$5.50 | £5.50
50% | 50
20°C | 20°F
2+2 | 2×2
1999 | nineteen ninety-eight
2000年 | 二年
7 and 8 | sept and acht
a cat | a c\u0431t
вор | bop
かき | かぎ
ปู | ป่า
"""),
)
def test_changed(card, said):
    assert not same(card, said)
    assert not same(said, card)


@QUICK
@given(st.sampled_from(list(ENGINES)), st.integers(0, 2_000_000), st.integers(0, 2_000_000))
def test_a_number_is_its_own_words_and_no_other_numbers(language, number, other):
    words = f"{ENGINES[language].format_number(number).text} {NOUNS[language]}"
    grouped = format_decimal(number, locale=language)
    assert same(f"{number} {NOUNS[language]}", words)
    assert same(f"{other} {NOUNS[language]}", words) == (number == other)
    assert same(f"{other} {NOUNS[language]}", f"{grouped} {NOUNS[language]}", language) == (number == other)


@QUICK
@given(st.sampled_from(ALPHABETS).flatmap(lambda letters: st.tuples(*[st.text(letters, min_size=1, max_size=4)] * 2)))
def test_different_words_stay_different_and_case_does_not_count(words):
    one, other = words
    assume(sorted(one) != sorted(other))
    assert not same(one, other)
    assert same(one, f"{one.upper()}!")


@QUICK
@given(*[st.text("ah1 05.,:#-$€%°/½&٣еäこ{}\0", max_size=14)] * 2)
def test_any_text_is_itself_and_the_order_of_asking_does_not_matter(one, other):
    assert same(one, one)
    assert same(one, other) == same(other, one)
    assert Phrases().first_like(one) == one


def test_a_repeat_full_of_numbers_is_judged_on_its_last_word():
    card = "1 " * 90
    assert same(card + "Ente", "eine einen ein " * 30 + "Ente")
    assert not same(card + "Ente", "eine einen ein " * 30 + "Gans")


def test_a_list_finds_its_repeats():
    phrases = Phrases()
    texts = ["Seven geese", "Sept oies", "20 1", "seven geese.", "7 geese", "7 oies", "21", "Sev\u0435n geese"]
    firsts = ["Seven geese", "Sept oies", "20 1", "Seven geese", "Seven geese", "Sept oies", "21", "Seven geese"]
    assert [phrases.first_like(text) for text in texts] == firsts


@pytest.mark.parametrize("text", ["", "...", "\u3164", "❤️"])
def test_some_texts_have_no_words(text):
    assert not has_words(text)
