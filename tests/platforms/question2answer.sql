-- Made-up posts in the columns that Question2Answer has. All that a visitor may not read says "zebulon".
CREATE TABLE qa_users (userid integer, handle varchar(20), email varchar(80));
CREATE TABLE qa_posts (
    postid integer, type varchar(8), parentid integer, title varchar(800), content varchar(12000),
    selchildid integer, closedbyid integer, tags varchar(800), netvotes smallint DEFAULT 0,
    userid integer DEFAULT 1, created timestamp DEFAULT '2024-01-31 09:30:00'
);
CREATE TABLE qa_messages (messageid integer, type varchar(7), content varchar(8000));

INSERT INTO qa_users VALUES (1, 'sam', 'zebulon@a.example');
INSERT INTO qa_posts (postid, type, parentid, title, content, selchildid, closedbyid) VALUES
    (1, 'Q', NULL, 'What stops a migraine?', 'It is on one side.', 3, NULL),
    (2, 'Q', 3, 'Is beer bad for gout?', '<p>My toe hurts. &lt;script&gt;alert(1)&lt;/script&gt;</p>', NULL, 11),
    (3, 'A', 1, NULL, 'Rest in a <a href="https://a.example/dark">dark room</a>.', NULL, NULL),
    (4, 'A', 2, NULL, 'Yes, drink water.', NULL, NULL),
    (5, 'Q_HIDDEN', NULL, 'Migraine, zebulon', '', NULL, NULL), (6, 'A', 5, NULL, 'zebulon', NULL, NULL),
    (7, 'Q_QUEUED', NULL, 'Migraine, zebulon', '', NULL, NULL), (8, 'A_HIDDEN', 1, NULL, 'zebulon', NULL, NULL),
    (9, 'A_QUEUED', 1, NULL, 'zebulon', NULL, NULL), (10, 'C_HIDDEN', 3, NULL, 'zebulon', NULL, NULL),
    (11, 'NOTE', 2, NULL, 'Closed as answered.', NULL, NULL);
INSERT INTO qa_messages VALUES (1, 'PRIVATE', 'Migraine, zebulon');
