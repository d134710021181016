# Logs under several schemes of partitions. Model-labelled: see ../README.md.
files:
  V1__tables.sql: |
    CREATE TABLE logs.requests (ts TIMESTAMPTZ, path TEXT, status SMALLINT, month TEXT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (month);
    CREATE TABLE logs.sessions (
      started TIMESTAMPTZ, expires TIMESTAMPTZ, tenant TEXT, day TIMESTAMPTZ
    ) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day);
    CREATE TABLE logs.audit (ts TIMESTAMPTZ, tenant TEXT, action TEXT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (tenant);
spec: {}
application:
  - INSERT INTO logs.requests VALUES ('2024-03-17T10:00:00Z', '/', 200, '2024-03'), (now(), '/cart', 500, date_format('%Y-%m', now()))
  - INSERT INTO logs.sessions VALUES ('2024-03-17T10:00:00Z', '2024-04-17T10:00:00Z', 'acme', '2024-03-17')
  - INSERT INTO logs.audit VALUES ('2024-03-17T10:00:00Z', 'acme', 'login')
changes:
  a stated month:
    label: passes
    spec: {lifecycle: [{table: logs.requests, column: month, period: month, steps: [{after: 90d, drop: true}]}]}
  a column of text with no period:
    label: fails
    spec: {lifecycle: [{table: logs.requests, column: month, steps: [{after: 90d, drop: true}]}]}
  a stated day for values that are months:
    label: passes # First labelled as failing.
    spec: {lifecycle: [{table: logs.requests, column: month, period: day, steps: [{after: 90d, drop: true}]}]}
  a stated day beside a time of expiry:
    label: fails
    untried: lifecycle rule for logs.sessions
    spec: {lifecycle: [{table: logs.sessions, column: day, period: day, steps: [{after: 30d, drop: true}]}]}
  a stated day with its time column:
    label: passes
    spec:
      lifecycle: [{table: logs.sessions, column: day, period: day, timeColumn: started, steps: [{after: 30d, drop: true}]}]
  a time column that does not exist:
    label: fails
    spec:
      lifecycle: [{table: logs.sessions, column: day, period: day, timeColumn: start, steps: [{after: 30d, drop: true}]}]
  a stated period for tenants:
    label: fails
    untried: lifecycle rule for logs.audit
    spec: {lifecycle: [{table: logs.audit, column: tenant, period: month, steps: [{after: 365d, drop: true}]}]}
  a rule with a misspelt table:
    label: fails
    spec: {lifecycle: [{table: logs.request, column: month, period: month, steps: [{after: 90d, drop: true}]}]}
  a table of fortnights and its rule:
    label: passes
    sql: |
      CREATE TABLE logs.errors (
        ts TIMESTAMPTZ, path TEXT, bin TIMESTAMPTZ GENERATED ALWAYS AS date_bin(INTERVAL '14' DAY, ts, 0)
      ) CLUSTERED INTO 1 SHARDS PARTITIONED BY (bin);
      INSERT INTO logs.errors (ts, path) SELECT ts, path FROM logs.requests;
    spec: {lifecycle: [{table: logs.errors, column: bin, steps: [{after: 8w, drop: true}]}]}
  bins of seconds since 1970:
    label: fails
    sql: |
      CREATE TABLE logs.metrics (epoch BIGINT, value DOUBLE, day AS date_trunc('day', epoch)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day);
    spec: {lifecycle: [{table: logs.metrics, column: day, steps: [{after: 30d, drop: true}]}]}
  weeks in a time zone:
    label: passes
    sql: |
      CREATE TABLE logs.jobs (
        ts TIMESTAMPTZ, region TEXT, week AS date_trunc('week', 'Europe/Vienna', ts)
      ) CLUSTERED INTO 1 SHARDS PARTITIONED BY (region, week);
    spec: {lifecycle: [{table: logs.jobs, column: week, steps: [{after: 12w, drop: true}]}]}
  a month that is formatted from the time:
    label: passes
    sql: |
      CREATE TABLE logs.mails (ts TIMESTAMPTZ, month TEXT AS date_format('%Y-%m', ts)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (month);
      INSERT INTO logs.mails (ts) SELECT ts FROM logs.requests;
    spec: {lifecycle: [{table: logs.mails, column: month, period: month, steps: [{after: 90d, drop: true}]}]}
  a year that is stated to be a month:
    label: passes # First labelled as failing.
    sql: |
      CREATE TABLE logs.mails (ts TIMESTAMPTZ, part INT AS extract(YEAR FROM ts)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (part);
      INSERT INTO logs.mails (ts) SELECT ts FROM logs.requests;
    spec: {lifecycle: [{table: logs.mails, column: part, period: month, steps: [{after: 90d, drop: true}]}]}
  a bin of months:
    label: fails
    sql: |
      CREATE TABLE logs.errors (ts TIMESTAMPTZ, bin AS date_bin(INTERVAL '1' MONTH, ts, 0)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (bin);
      INSERT INTO logs.errors (ts) SELECT ts FROM logs.requests WHERE status >= 500;
  close an old partition:
    label: passes
    sql: ALTER TABLE logs.requests PARTITION (month = '2024-03') CLOSE;
  a partition clause with the wrong column:
    label: fails
    sql: ALTER TABLE logs.requests PARTITION (day = '2024-03-17') SET ("blocks.write" = true);
  a write block under a schedule that deletes:
    label: fails
    sql: ALTER TABLE logs.audit SET ("blocks.write" = true);
    spec:
      schedules: [{name: purge, cron: 0 3 * * *, sql: "DELETE FROM logs.audit WHERE ts < now() - INTERVAL '90' DAY"}]
  a schedule that optimizes and asserts:
    label: passes
    spec:
      schedules:
        - name: nightly
          cron: 0 2 * * *
          sql: |
            OPTIMIZE TABLE logs.requests;
            SELECT count(*) > 0 FROM logs.requests WHERE status >= 500;
  a schedule with a column that is not grouped:
    label: fails
    sql: CREATE TABLE logs.hits (path TEXT, status SMALLINT, n BIGINT) CLUSTERED INTO 1 SHARDS;
    spec:
      schedules:
        - {name: hits, cron: 0 * * * *, sql: 'INSERT INTO logs.hits SELECT path, status, count(*) FROM logs.requests GROUP BY path'}
  a view with a window and a common table expression:
    label: passes
    sql: |
      CREATE VIEW logs.latest AS
      WITH ranked AS (SELECT path, ts, row_number() OVER (PARTITION BY path ORDER BY ts DESC) AS n FROM logs.requests)
      SELECT path, ts FROM ranked WHERE n = 1;
    spec:
      users: [{name: grafana, password: {generate: true}, grants: [{privileges: [DQL], schema: logs}, {privileges: [DQL], table: sys.nodes}]}]
