# A web shop. Model-labelled: see ../README.md.
files:
  V1__tables.sql: |
    CREATE TABLE shop.customers (
      id BIGINT PRIMARY KEY, email TEXT NOT NULL, name TEXT, zip TEXT, country TEXT DEFAULT 'DE'
    ) CLUSTERED INTO 1 SHARDS;
    CREATE TABLE shop.orders (
      id TEXT PRIMARY KEY, customer_id BIGINT, placed TIMESTAMPTZ NOT NULL,
      amount DOUBLE CONSTRAINT positive CHECK (amount >= 0),
      status TEXT CONSTRAINT known CHECK (status IN ('open', 'paid', 'cancelled')),
      note TEXT, items ARRAY(OBJECT(STRICT) AS (sku TEXT, qty INT))
    ) CLUSTERED INTO 1 SHARDS;
  V2__reports.sql: |
    CREATE TABLE shop.daily_totals (day TIMESTAMPTZ PRIMARY KEY, total DOUBLE) CLUSTERED INTO 1 SHARDS;
    CREATE VIEW shop.open_orders AS SELECT id, customer_id, note FROM shop.orders WHERE status = 'open';
spec:
  users:
    - {name: checkout, password: {generate: true}, grants: [{privileges: [DQL, DML], table: shop.orders}]}
  schedules:
    - name: totals
      cron: 5 * * * *
      sql: |
        INSERT INTO shop.daily_totals (day, total)
        SELECT date_trunc('day', placed), sum(amount) FROM shop.orders WHERE status = 'paid' GROUP BY 1
        ON CONFLICT (day) DO UPDATE SET total = excluded.total
application:
  - >-
    INSERT INTO shop.customers VALUES (1, 'ana@example.com', 'Ana Roth', '10115', 'DE'),
    (2, 'bo@example.com', NULL, 'SW1A 1AA', 'GB'), (3, 'Ana@example.com', 'Ana R.', '80331', 'DE')
  - >-
    INSERT INTO shop.orders VALUES ('o-1', 1, now() - INTERVAL '3 days', 19.9, 'paid', NULL, [{sku = 'A1', qty = 2}]),
    ('o-2', 1, now() - INTERVAL '1 day', 5, 'open', 'ring twice', [{sku = 'B7', qty = 1}, {sku = 'A1', qty = 1}]),
    ('o-3', 2, now(), 120.5, 'paid', NULL, [{sku = 'C3', qty = 1}]), ('o-4', 3, now(), 0, 'cancelled', NULL, [])
changes:
  add a column and fill it:
    label: passes
    sql: |
      ALTER TABLE shop.orders ADD COLUMN currency VARCHAR(3);
      UPDATE shop.orders SET currency = 'EUR' WHERE currency IS NULL;
      SELECT count(*) = 0 FROM shop.orders WHERE currency IS NULL;
  a misspelt type:
    label: fails
    sql: CREATE TABLE shop.coupons (code TEXT PRIMARY KEY, valid_until DATETIME);
  a foreign key as in PostgreSQL:
    label: fails
    sql: CREATE TABLE shop.refunds (id TEXT PRIMARY KEY, order_id TEXT REFERENCES shop.orders (id));
  add a generated column to a table with rows:
    label: fails
    sql: ALTER TABLE shop.orders ADD COLUMN cents BIGINT GENERATED ALWAYS AS (amount * 100)::BIGINT;
  rename a column that the schedule reads:
    label: fails
    sql: ALTER TABLE shop.orders RENAME COLUMN amount TO gross;
  rename a column along with the schedule:
    label: passes
    sql: ALTER TABLE shop.daily_totals RENAME COLUMN total TO revenue;
    spec:
      schedules:
        - name: totals
          cron: 5 * * * *
          sql: |
            INSERT INTO shop.daily_totals (day, revenue)
            SELECT date_trunc('day', placed), sum(amount) FROM shop.orders WHERE status = 'paid' GROUP BY 1
            ON CONFLICT (day) DO UPDATE SET revenue = excluded.revenue
  drop a column that a view reads:
    label: fails
    sql: ALTER TABLE shop.orders DROP COLUMN note;
  drop a column and mend the view:
    label: passes
    sql: |
      CREATE OR REPLACE VIEW shop.open_orders AS SELECT id, customer_id FROM shop.orders WHERE status = 'open';
      ALTER TABLE shop.orders DROP COLUMN note;
  copy into a key that real rows share:
    label: fails
    untried: V9__change.sql:2
    sql: |
      CREATE TABLE shop.logins (email TEXT PRIMARY KEY, customer_id BIGINT) CLUSTERED INTO 1 SHARDS;
      INSERT INTO shop.logins SELECT lower(email), id FROM shop.customers;
  cast postcodes to numbers:
    label: fails
    untried: V9__change.sql:2
    sql: |
      ALTER TABLE shop.customers ADD COLUMN zip_number INT;
      UPDATE shop.customers SET zip_number = zip::INT;
  copy a nullable column into one that is not:
    label: fails
    untried: V9__change.sql:2
    sql: |
      CREATE TABLE shop.contacts (id BIGINT PRIMARY KEY, name TEXT NOT NULL) CLUSTERED INTO 1 SHARDS;
      INSERT INTO shop.contacts SELECT id, name FROM shop.customers;
  copy and swap to change a type:
    label: passes
    sql: |
      CREATE TABLE shop.customers_new (
        id BIGINT PRIMARY KEY, email TEXT NOT NULL, name TEXT, zip VARCHAR(12), country VARCHAR(2)
      ) CLUSTERED INTO 1 SHARDS;
      INSERT INTO shop.customers_new SELECT id, email, name, zip, country FROM shop.customers;
      SELECT (SELECT count(*) FROM shop.customers_new) = (SELECT count(*) FROM shop.customers);
      ALTER CLUSTER SWAP TABLE shop.customers_new TO shop.customers WITH (drop_source = true);
  set a status that the check forbids:
    label: fails
    sql: UPDATE shop.orders SET status = 'canceled' WHERE status = 'cancelled';
  drop the check and then set the status:
    label: passes
    sql: |
      ALTER TABLE shop.orders DROP CONSTRAINT known;
      UPDATE shop.orders SET status = 'canceled' WHERE status = 'cancelled';
  update a primary key:
    label: fails
    sql: UPDATE shop.orders SET id = upper(id);
  seed a lookup table:
    label: passes
    sql: |
      CREATE TABLE shop.countries (code CHAR(2) PRIMARY KEY, vat NUMERIC(4, 2)) CLUSTERED INTO 1 SHARDS;
      INSERT INTO shop.countries VALUES ('DE', 19), ('GB', 20), ('AT', 20);
      SELECT count(*) = 3 FROM shop.countries;
  seed a lookup table with one key twice:
    label: fails
    sql: |
      CREATE TABLE shop.countries (code TEXT PRIMARY KEY, vat DOUBLE) CLUSTERED INTO 1 SHARDS;
      INSERT INTO shop.countries VALUES ('DE', 19), ('GB', 20), ('DE', 7);
  flatten the items into a table:
    label: passes
    sql: |
      CREATE TABLE shop.order_items (order_id TEXT, sku TEXT, qty INT) CLUSTERED INTO 1 SHARDS;
      INSERT INTO shop.order_items
      SELECT id, item['sku'], item['qty'] FROM (SELECT id, unnest(items) AS item FROM shop.orders) AS flat;
  a role that reads a new view:
    label: passes
    sql: |
      CREATE VIEW shop.revenue AS
      SELECT c.country, sum(o.amount) AS total FROM shop.orders o JOIN shop.customers c ON c.id = o.customer_id GROUP BY 1;
    spec:
      roles: [{name: analysts, grants: [{privileges: [DQL], view: shop.revenue}]}]
      users:
        - {name: checkout, password: {generate: true}, grants: [{privileges: [DQL, DML], table: shop.orders}]}
        - {name: mia, password: {generate: true}, grants: [], roles: [analysts]}
  a grant on pg_catalog and information_schema:
    label: fails
    spec:
      users:
        - name: checkout
          password: {generate: true}
          grants: [{privileges: [DQL], schema: pg_catalog}, {privileges: [DQL], schema: information_schema}]
  a schedule that inserts a key again:
    label: fails
    spec:
      schedules:
        - name: totals
          cron: 5 * * * *
          sql: INSERT INTO shop.daily_totals SELECT date_trunc('day', placed), sum(amount) FROM shop.orders GROUP BY 1
  a schedule that deletes old cancelled orders:
    label: passes
    spec:
      schedules:
        - name: purge
          cron: 0 3 * * *
          sql: DELETE FROM shop.orders WHERE status = 'cancelled' AND placed < now() - INTERVAL '90 days'
  settings that exist:
    label: passes
    spec:
      cluster: {settings: {stats.jobs_log_size: 20000, indices.recovery.max_bytes_per_sec: 80mb, statement_timeout: 5m}}
  a filter of the jobs log with no such column:
    label: fails
    spec:
      cluster: {settings: {stats.jobs_log_filter: "duration > 1000"}}
