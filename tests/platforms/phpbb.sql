-- Made-up posts in the columns that phpBB has. All that a visitor may not read says "zebulon".
CREATE TABLE phpbb_users (user_id integer, username varchar(255));
CREATE TABLE phpbb_groups (group_id integer, group_name varchar(255));
CREATE TABLE phpbb_acl_options (auth_option_id integer, auth_option varchar(50));
CREATE TABLE phpbb_acl_roles_data (role_id integer, auth_option_id integer, auth_setting smallint);
CREATE TABLE phpbb_acl_groups (
    group_id integer, forum_id integer, auth_option_id integer, auth_role_id integer, auth_setting smallint
);
CREATE TABLE phpbb_forums (forum_id integer, forum_name varchar(255), forum_password varchar(255));
CREATE TABLE phpbb_topics (
    topic_id integer, forum_id integer, topic_title varchar(255), topic_visibility smallint,
    topic_first_post_id integer
);
CREATE TABLE phpbb_posts (
    post_id integer, topic_id integer, post_text text, post_visibility smallint,
    poster_id integer DEFAULT 2, post_username varchar(255) DEFAULT '', post_time integer DEFAULT 1706693400
);
CREATE TABLE phpbb_privmsgs (msg_id integer, message_subject varchar(255), message_text text);

INSERT INTO phpbb_users VALUES (2, 'sam');
INSERT INTO phpbb_groups VALUES (1, 'GUESTS'), (2, 'REGISTERED');
INSERT INTO phpbb_acl_options VALUES (1, 'f_list'), (2, 'f_read');
INSERT INTO phpbb_acl_roles_data VALUES (16, 2, 0), (17, 1, 1), (17, 2, 1);
INSERT INTO phpbb_acl_groups VALUES
    (1, 1, 0, 17, 0), (1, 2, 2, 0, 1), (2, 3, 0, 17, 0), (1, 3, 1, 0, 1), (1, 4, 0, 17, 0), (1, 5, 0, 16, 0);
INSERT INTO phpbb_forums VALUES
    (1, 'Health', ''), (2, 'Joints', ''), (3, 'Members', ''), (4, 'Locked', 'hash'), (5, 'Staff', '');
INSERT INTO phpbb_topics VALUES
    (1, 1, 'What stops a migraine?', 1, 2), (2, 2, 'Is beer bad for gout?', 1, 1),
    (3, 3, 'Migraine, zebulon', 1, 5), (4, 4, 'Migraine, zebulon', 1, 6), (5, 5, 'Migraine, zebulon', 1, 7),
    (6, 1, 'Migraine, zebulon', 2, 8), (7, 1, 'Migraine, zebulon', 1, 9);
INSERT INTO phpbb_posts (post_id, topic_id, post_text, post_visibility) VALUES
    (1, 2, '<t>My toe hurts. &lt;script&gt;alert(1)&lt;/script&gt;</t>', 1),
    (2, 1, 'It is on [b:1a2b3c4d]one[/b:1a2b3c4d] side.', 1),
    (3, 1, '<r><QUOTE><s>[quote]</s>zebulon<e>[/quote]</e></QUOTE>Rest in a <URL url="https://a.example/dark"><s>[url=https://a.example/dark]</s>dark room<e>[/url]</e></URL>.</r>', 1),
    (4, 2, '<t>Yes, drink water.</t>', 1),
    (5, 3, 'zebulon', 1), (6, 4, 'zebulon', 1), (7, 5, 'zebulon', 1), (8, 6, 'zebulon', 1),
    (9, 7, 'zebulon', 0), (10, 7, 'zebulon', 1), (11, 1, 'zebulon', 0), (12, 1, 'zebulon', 2);
INSERT INTO phpbb_privmsgs VALUES (1, 'Migraine', 'zebulon');
