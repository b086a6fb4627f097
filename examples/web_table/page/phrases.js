// The page's own words. Those of the games come from the server.
const PHRASES = {
  new_table: ["A new table", "Новый стол"],
  your_name: ["Your name", "Ваше имя"],
  game: ["Game", "Игра"],
  players: ["Players", "Игроков"],
  place: ["Player {}", "Игрок {}"],
  bot: ["A bot", "Бот"],
  person: ["A person", "Человек"],
  level: ["Bots' level", "Сила ботов"],
  options: ["Options", "Настройки"],
  usual: ["as usual", "как обычно"],
  open: ["Deal", "Сдать"],
  sit: ["Sit down", "Сесть за стол"],
  resume: ["Go back to your seat", "Вернуться на своё место"],
  invite: ["Send this link to the others", "Отправьте эту ссылку остальным"],
  sheet: ["Score sheet", "Запись"],
  forced: ["Play forced moves for me", "Делать вынужденные ходы за меня"],
  waiting: ["Waiting for players: {}", "Ждём игроков: {}"],
  your_move: ["Your move", "Ваш ход"],
  to_move: ["To move: {}", "Ход: {}"],
  ended: ["The deal is over.", "Сдача окончена."],
  won: ["You have won!", "Пасьянс сошёлся!"],
  best: ["Best: {}.", "Лучший результат: {}."],
  match_over: ["The match is over.", "Партия окончена."],
  next: ["Next deal", "Следующая сдача"],
  offline: ["No connection. Trying again…", "Нет связи. Пробуем снова…"],
  // The server's reasons for a refusal.
  table_full: ["Every place is taken.", "Все места заняты."],
  bad_token: ["That seat is not yours.", "Это не ваше место."],
  not_seated: ["A spectator makes no moves.", "Зритель не ходит."],
  not_started: ["Not everyone has sat down yet.", "Ещё не все сели за стол."],
  no_next_deal: ["There is no next deal now.", "Следующей сдачи сейчас нет."],
  no_such_table: ["That table has closed.", "Этот стол закрыт."],
  too_many_tables: ["Too many tables are open. Try later.", "Открыто слишком много столов. Попробуйте позже."],
  too_many_watchers: ["Too many pages show this table.", "Этот стол открыт в слишком многих окнах."],
};

export function phrase(key, filling = "") {
  const text = PHRASES[key]?.[document.documentElement.lang === "ru" ? 1 : 0] ?? key;
  return text.replace("{}", () => filling);
}
