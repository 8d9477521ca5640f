-- A small forum, for SQLite. Model-written, to show how a database is indexed. Not medical advice.
-- A row is a question, or a reply to the question that its parent_id names.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY,
    parent_id INTEGER REFERENCES posts,
    title TEXT,
    body TEXT,
    votes INTEGER,
    author TEXT,
    category TEXT,
    hidden INTEGER NOT NULL
);

INSERT INTO posts VALUES
(1, NULL, 'How is a migraine treated?', 'I get one twice a month. What stops an attack?', 12, 'user1', 'Head', 0),
(2, 1, NULL, 'Rest in a dark room, and take a painkiller as soon as it starts.', 9, 'user2', NULL, 0),
(3, 1, NULL, 'Regular sleep makes attacks rarer.', 4, 'user3', NULL, 0),
(4, NULL, 'Does coffee give me a headache?', 'It comes on the days when I skip my morning cup.', 2, 'user4', 'Head', 0),
(5, 4, NULL, 'That sounds like caffeine withdrawal. Cut down slowly.', 3, 'user2', NULL, 0),
(6, NULL, 'How can I lower high blood pressure?', 'Mine has been high at three visits.', 7, 'user5', 'Heart', 0),
(7, 6, NULL, 'Eat less salt, walk every day, and ask your doctor about medicine.', 6, 'user3', NULL, 0),
(8, NULL, 'What helps with low blood pressure?', 'I feel dizzy when I stand up.', 3, 'user6', 'Heart', 0),
(9, 8, NULL, 'Drink more water, and get up slowly.', 2, 'user2', NULL, 0),
(10, NULL, 'What causes iron deficiency anaemia?', 'My ferritin is low, and I am always tired.', 5, 'user7', 'Blood', 0),
(11, 10, NULL, 'The usual causes are blood loss and a diet with little iron.', 4, 'user3', NULL, 0),
(12, NULL, 'Is paracetamol safe in pregnancy?', 'I have toothache in my fourth month.', 8, 'user8', 'Pregnancy', 0),
(13, 12, NULL, 'It is the usual first choice, at the lowest dose for the shortest time.', 7, 'user2', NULL, 0),
(14, NULL, 'ما علاج الأرق؟', 'لا أستطيع النوم قبل الفجر منذ شهر.', 4, 'user9', 'Sleep', 0),
(15, 14, NULL, 'نم واستيقظ في موعد ثابت، وتجنب القهوة بعد الظهر.', 3, 'user3', NULL, 0),
(16, NULL, 'Cheap migraine pills, no prescription', 'Visit my shop today.', 0, 'user10', 'Head', 1),
(17, NULL, 'Who moderates the migraine threads?', 'This category is for staff only.', 0, 'user2', 'Staff', 0);
