-- Made-up posts in the columns that Discourse has. All that a visitor may not read says "zebulon".
CREATE TABLE users (id integer PRIMARY KEY, username varchar(60), ip_address inet);
CREATE TABLE categories (
    id integer PRIMARY KEY, name varchar(50), read_restricted boolean NOT NULL, parent_category_id integer
);
CREATE TABLE topics (
    id integer PRIMARY KEY, title varchar, category_id integer, archetype varchar NOT NULL,
    visible boolean NOT NULL, deleted_at timestamp
);
CREATE TABLE posts (
    id integer PRIMARY KEY, topic_id integer NOT NULL, post_number integer NOT NULL, cooked text NOT NULL,
    post_type integer DEFAULT 1, hidden boolean DEFAULT false, user_deleted boolean DEFAULT false,
    deleted_at timestamp, user_id integer DEFAULT 1, like_count integer DEFAULT 0,
    created_at timestamp DEFAULT '2024-01-31 09:30'
);

INSERT INTO users VALUES (1, 'sam', '192.0.2.1');
INSERT INTO categories VALUES
    (1, 'Health', false, NULL), (2, 'Staff', true, NULL), (3, 'Rota', false, 2), (4, 'Joints', false, 1);
INSERT INTO topics VALUES
    (1, 'What stops a migraine?', 1, 'regular', true, NULL),
    (2, 'Is beer bad for gout?', 4, 'regular', true, NULL),
    (3, 'My migraine, zebulon', NULL, 'private_message', true, NULL),
    (4, 'A migraine case, zebulon', 2, 'regular', true, NULL),
    (5, 'Migraine rota, zebulon', 3, 'regular', true, NULL),
    (6, 'Unlisted migraine, zebulon', 1, 'regular', false, NULL),
    (7, 'Deleted migraine, zebulon', 1, 'regular', true, '2024-02-01'),
    (8, 'Flagged migraine, zebulon', 1, 'regular', true, NULL);
INSERT INTO posts (id, topic_id, post_number, cooked) VALUES
    (1, 2, 1, '<p>My toe hurts. &lt;script&gt;alert(1)&lt;/script&gt;</p>'),
    (2, 1, 1, '<p>It is on one side.</p>'),
    (3, 1, 3, '<aside class="quote"><blockquote>zebulon</blockquote></aside><p>Rest in a <a href="https://a.example/dark">dark room</a>.</p>'),
    (4, 2, 2, '<p>Yes, drink water.</p>'),
    (5, 3, 1, 'zebulon'), (6, 4, 1, 'zebulon'), (7, 5, 1, 'zebulon'), (8, 6, 1, 'zebulon'),
    (9, 7, 1, 'zebulon'), (10, 8, 2, 'zebulon');
INSERT INTO posts (id, topic_id, post_number, cooked, post_type, hidden, user_deleted, deleted_at) VALUES
    (11, 1, 2, 'zebulon', 1, true, false, NULL), (12, 1, 4, 'zebulon', 4, false, false, NULL),
    (13, 1, 5, 'zebulon', 1, false, true, NULL), (14, 1, 6, 'zebulon', 1, false, false, '2024-02-01'),
    (15, 8, 1, 'zebulon', 1, true, false, NULL);
