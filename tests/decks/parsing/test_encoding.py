import pytest

from tests.decks.saving import faults, phrases, problems


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Où est passé Noël ?", "cp1252"),
        ("À bientôt", "cp1252"),
        ("Ça a dû coûter 4 €", "cp1252"),
        ("¿Qué pasó, niño?", "cp1252"),
        ("Schöne Grüße", "cp1252"),
        ("Amanhã não há pão", "cp1252"),
        ("Fine – really…", "cp1252"),
        ("Привет", "cp1251"),
        ("Ёжик в Zoom", "cp1251"),
        ("你好", "gbk"),
        ("开会了，快来", "gbk"),
        ("Le café est fermé", "mac_roman"),
        ("Le café est fermé", "cp850"),
        ("Kto zjadł mój jogurt", "cp1250"),
        ("Dobrý večer, přátelé", "cp1250"),
        ("Yoğurdumu kim yedi", "cp1254"),
        ("Καλημέρα κόσμε", "cp1253"),
        ("Мама мыла раму", "koi8_r"),
        ("안녕하세요 여러분", "cp949"),
        ("今日はいい天気ですね", "cp932"),
    ],
)
def test_a_short_file_in_an_older_encoding_is_read(text, encoding):
    assert phrases(text.encode(encoding)) == [text]


def test_a_long_file_in_another_script_is_told_by_its_statistics():
    story = "Η γιαγιά είπε ότι το φαγητό είναι έτοιμο και όλοι έτρεξαν στην κουζίνα για να προλάβουν"
    lines = [f"{story} {number}" for number in range(8)]
    assert phrases("\n".join(lines).encode("cp1253")) == lines


def test_utf8_with_a_line_in_another_encoding_loses_that_line():
    data = "Déjà vu\nÇa va\n".encode() + "Café".encode("cp1252")
    assert phrases(data) == ["Déjà vu", "Ça va"] and faults(data)[0].startswith("Line 3: a letter was lost")


def test_utf16_that_is_cut_short_loses_its_last_line():
    assert faults("One\nTwo".encode("utf-16")[:-1])[0].startswith("Line 2: a letter was lost")


def test_a_letter_lost_by_an_earlier_save_is_a_problem():
    assert "a letter was lost" in problems("Un caf\ufffd noir")[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes(range(256)) * 4, "binary file"),
        (b"%PDF-1.7 and so on", "a PDF"),
        (rb"{\rtf1\ansi Hello}", "rich text"),
        (b"<?xml version='1.0'?><cards/>", "This is XML"),
        (b"\x89PNG\r\n", "folder of images"),
        (b"\0\0\0 ftypavif", "folder of images"),
        (b"\0\0\0 ftypavis", "folder of images"),
        (b"\xd0\xcf\x11\xe0\xa1", "Save it as .xlsx"),
    ],
)
def test_other_kinds_of_file_are_named(data, cause):
    assert cause in problems(data)[0]
