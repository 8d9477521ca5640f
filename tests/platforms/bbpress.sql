-- Made-up posts in the columns that bbPress has. All that a visitor may not read says "zebulon".
CREATE TABLE wp_users (ID bigint, display_name varchar(250));
CREATE TABLE wp_posts (
    ID bigint, post_type varchar(20), post_status varchar(20), post_parent bigint, post_title text,
    post_content text, post_password varchar(255) DEFAULT '', post_author bigint DEFAULT 1,
    post_date_gmt timestamp DEFAULT '2024-01-31 09:30:00'
);

INSERT INTO wp_users VALUES (1, 'sam');
INSERT INTO wp_posts (ID, post_type, post_status, post_parent, post_title, post_content) VALUES
    (21, 'forum', 'publish', 0, 'Health', ''), (22, 'forum', 'publish', 21, 'Joints', ''),
    (23, 'forum', 'private', 0, 'Members', ''), (24, 'forum', 'publish', 23, 'Rota', ''),
    (25, 'forum', 'hidden', 21, 'Staff', ''),
    (1, 'topic', 'publish', 21, 'What stops a migraine?', 'It is on one side.'),
    (2, 'topic', 'closed', 22, 'Is beer bad for gout?', 'My toe hurts. &lt;script&gt;alert(1)&lt;/script&gt;'),
    (3, 'reply', 'publish', 1, '', 'Rest in a <a href="https://a.example/dark">dark room</a>.'),
    (4, 'reply', 'publish', 2, 'Reply To: Is beer bad for gout?', 'Yes, drink water.'),
    (5, 'topic', 'publish', 23, 'Migraine', 'zebulon'), (6, 'topic', 'publish', 24, 'Migraine', 'zebulon'),
    (7, 'topic', 'publish', 25, 'Migraine', 'zebulon'), (8, 'topic', 'pending', 21, 'Migraine', 'zebulon'),
    (9, 'reply', 'publish', 8, '', 'zebulon'), (10, 'reply', 'spam', 1, '', 'zebulon'),
    (11, 'reply', 'trash', 1, '', 'zebulon'), (12, 'revision', 'inherit', 1, 'Migraine', 'zebulon'),
    (13, 'post', 'draft', 0, 'Migraine', 'zebulon'), (14, 'reply', 'publish', 5, '', 'zebulon');
INSERT INTO wp_posts (ID, post_type, post_status, post_parent, post_title, post_content, post_password)
VALUES (15, 'topic', 'publish', 21, 'Migraine', 'zebulon', 'secret');
