# Articles with search, backups and a drill. Model-labelled: see ../README.md.
files:
  V1__articles.sql: |
    CREATE TABLE articles (
      id INT PRIMARY KEY, slug VARCHAR(40) NOT NULL, title TEXT, body TEXT INDEX OFF STORAGE WITH (columnstore = false),
      tags ARRAY(TEXT), views INT, words INT, embedding FLOAT_VECTOR(3), "authorIp" IP, published TIMESTAMPTZ,
      INDEX search USING FULLTEXT (title, body) WITH (analyzer = 'english')
    ) CLUSTERED INTO 1 SHARDS;
  V2__comments.sql: |
    CREATE TABLE comments (article INT, author TEXT, body TEXT) CLUSTERED INTO 1 SHARDS WITH (column_policy = 'dynamic');
spec:
  backups:
    volume: {claimName: backups}
    drill: {cron: 0 5 * * 0, queries: [SELECT count(*) > 0 FROM comments, SELECT max(views) > 10 FROM articles]}
application:
  - >-
    INSERT INTO articles VALUES
    (1, 'hello-world', 'Hello, world', 'Our first post.', ['news'], 1200, 3, [0.1, 0.2, 0.3], '192.0.2.1', now()),
    (2, 'why-we-moved-our-search-to-cratedb', 'Why we moved our search to CrateDB', '', ['tech', 'search'], 40000, 0,
    [0.3, 0.1, 0.9], '192.0.2.7', NULL)
  - INSERT INTO comments (article, author, body, likes) VALUES (1, 'kim', 'Nice.', 3), (1, 'lee', 'Thanks!', 0)
changes:
  an analyzer and a table that uses it:
    label: passes
    sql: |
      CREATE ANALYZER folded (TOKENIZER standard, TOKEN_FILTERS (lowercase, asciifolding));
      CREATE TABLE authors (name TEXT INDEX USING FULLTEXT WITH (analyzer = 'folded')) CLUSTERED INTO 1 SHARDS;
  an analyzer that does not exist:
    label: fails
    sql: CREATE TABLE authors (name TEXT INDEX USING FULLTEXT WITH (analyzer = 'deutsch')) CLUSTERED INTO 1 SHARDS;
  drop a column of a fulltext index:
    label: fails
    sql: ALTER TABLE articles DROP COLUMN body;
  a view that searches:
    label: passes
    sql: |
      CREATE VIEW about_search AS SELECT id, title FROM articles WHERE MATCH(search, 'search') AND 'tech' = ANY(tags);
      CREATE VIEW similar AS SELECT id FROM articles WHERE knn_match(embedding, [0.1, 0.2, 0.3], 5);
  a column with capitals and no quotes:
    label: fails
    sql: CREATE VIEW sources AS SELECT authorIp, count(*) AS n FROM articles GROUP BY 1;
  a vector of another length:
    label: fails
    sql: UPDATE articles SET embedding = [0.0, 0.0, 0.0, 0.0] WHERE id = 2;
  drop a table that the drill queries:
    label: fails
    sql: DROP TABLE comments;
  drop a table along with its query:
    label: passes
    sql: DROP TABLE IF EXISTS comments;
    spec:
      backups:
        volume: {claimName: backups}
        drill: {cron: 0 5 * * 0, queries: [SELECT max(views) > 10 FROM articles]}
  a drill query in the dialect of MySQL:
    label: fails
    spec:
      backups:
        volume: {claimName: backups}
        drill: {cron: 0 5 * * 0, queries: ["SELECT max(published) > date_sub(now(), 2) FROM articles"]}
  a blob table:
    label: passes
    sql: CREATE BLOB TABLE images CLUSTERED INTO 1 SHARDS;
  a table from a query:
    label: passes
    sql: CREATE TABLE tag_counts AS SELECT tag, count(*) AS n FROM (SELECT unnest(tags) AS tag FROM articles) t GROUP BY 1;
  divide by a column that holds a zero:
    label: fails
    untried: V9__change.sql:2
    sql: |
      ALTER TABLE articles ADD COLUMN views_per_word INT;
      UPDATE articles SET views_per_word = views / words;
  copy into a type that is too small:
    label: fails
    untried: V9__change.sql:2
    sql: |
      CREATE TABLE stats (id INT PRIMARY KEY, views SMALLINT) CLUSTERED INTO 1 SHARDS;
      INSERT INTO stats SELECT id, views FROM articles;
  use a column that the application has added:
    label: passes
    sql: UPDATE comments SET likes = 1 WHERE likes = 0;
  add a column with a default:
    label: passes # First labelled as failing.
    sql: ALTER TABLE articles ADD COLUMN language TEXT DEFAULT 'en';
  change a type in place:
    label: fails
    sql: ALTER TABLE articles ALTER COLUMN views TYPE BIGINT;
  a new row with a free key:
    label: passes
    sql: INSERT INTO articles (id, slug, title) VALUES (1000, 'imprint', 'Imprint');
  an upsert of a row that exists:
    label: passes
    sql: |
      INSERT INTO articles (id, slug, title) VALUES (1, 'hello-world', 'Hello')
      ON CONFLICT (id) DO UPDATE SET title = excluded.title;
