"""What the advisor says, in each language of `cardcore.words`."""

from collections.abc import Mapping

from cardcore._cli import phrases as shared

COMMANDS = {word: name for word, name in shared.COMMANDS.items() if name != "sheet"} | {
    "odds": "odds",
    "шансы": "odds",
    "log": "log",
    "журнал": "log",
    "saw": "saw",
    "видел": "saw",
    "видела": "saw",
}

NOBODY = ("none", "nobody", "нет", "никто")

_ENGLISH = {
    "welcome": "{title}. You are {you}; {dealer} deals. Type what is asked for, or 'help'.",
    "help": """\
Type cards with letters for suits: 7c 10h qs. Type every move, yours too; a
seat that adds no more cards must pass. Several moves may share a line, and a
word may be cut short: 6c p 10c p. To say whose move it is, start with '2:'.
  odds         where the unseen cards may be   hint   rank your moves again
  saw 2: CARDS you glimpsed these in a hand    look   draw the table again
  undo         take back the last entry        log    list the entries
  moves        what each of your moves does    rules  the game's rules
  save [FILE]  save, and go on                 quit   save and leave (Ctrl-C)""",
    "lowest trump": "{}, as in '1: 6s', or 'none'",
    "one seat": "Name one seat.",
    "advice": "Advice",
    "value": "value",
    "share": "share",
    "only move": "Your only move: {}",
    "not your move": "It is not your move.",
    "unseen": "Unseen cards",
    "all seen": "No card is hidden.",
    "no view": "First enter the cards that are asked for.",
    "undone": "Taken back: {}",
    "no entries": "Nothing has been entered.",
    "over": "Type 'undo' to mend an entry, or press Enter to leave. ",
    "saved": "Saved. To go on: cardcore advise --resume {}",
}

_RUSSIAN = {
    "welcome": "{title}. Вы — {you}, сдаёт {dealer}. Отвечайте на вопросы или введите «помощь».",
    "help": """\
Масти вводите буквами: 7т 10ч Дп. Вводите все ходы, и свои тоже; кто больше не
подкидывает, тот пасует. В строке может быть несколько ходов, а слово можно
сократить: 6т пас 10т пас. Чтобы указать, чей это ход, начните с «2:».
  шансы             где могут быть карты    совет    оценить ходы ещё раз
  видел 2: КАРТЫ    вы увидели чужие карты  стол     показать стол ещё раз
  назад             отменить запись         журнал   все записи
  ходы              что значит каждый ход   правила  правила игры
  сохранить [ФАЙЛ]  сохранить сдачу         выход    сохранить и выйти""",
    "lowest trump": "{}, например «1: 6п», или «нет»",
    "one seat": "Назовите одно место.",
    "advice": "Совет",
    "value": "оценка",
    "share": "доля",
    "only move": "Единственный ход: {}",
    "not your move": "Сейчас не ваш ход.",
    "unseen": "Скрытые карты",
    "all seen": "Скрытых карт нет.",
    "no view": "Сначала введите карты, о которых спрашивают.",
    "undone": "Отменено: {}",
    "no entries": "Записей пока нет.",
    "over": "Введите «назад», чтобы исправить запись, или нажмите «Ввод» для выхода. ",
    "saved": "Сохранено. Продолжить: cardcore advise --resume {}",
}


def phrases(language: str) -> Mapping[str, str]:
    return {**shared.phrases(language), **{"en": _ENGLISH, "ru": _RUSSIAN}[language]}
