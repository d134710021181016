# A folder with a target. Model-labelled: see ../README.md.
files:
  V1__invoices.sql: |
    CREATE TABLE billing.invoices (
      tenant TEXT, number INT, net NUMERIC(12, 2) NOT NULL, rate DOUBLE, paid BOOLEAN,
      issued TIMESTAMPTZ, due TIMESTAMPTZ, PRIMARY KEY (tenant, number), CHECK (due > issued)
    ) CLUSTERED BY (tenant) INTO 1 SHARDS;
  V3__reminders.sql: ALTER TABLE billing.invoices ADD COLUMN reminded TIMESTAMPTZ;
  V4__overdue.sql: CREATE VIEW billing.overdue AS SELECT * FROM billing.invoices WHERE NOT paid AND reminded IS NULL;
spec:
  migrations: {target: 3}
application:
  - >-
    INSERT INTO billing.invoices VALUES ('acme', 1, 100, 0.19, true, '2026-01-05', '2026-02-05', NULL),
    ('acme', 2, 250.5, 0.19, false, '2026-03-01', '2026-04-01', NULL), ('zeta', 1, 80, 0.2, true, '2026-03-02', '2026-04-02', NULL)
changes:
  raise the target:
    label: passes
    spec: {migrations: {target: 4}}
  a faulty file above the target:
    label: passes
    sql: ALTER TABLE billing.invoice ADD COLUMN note TEXT;
    spec: {cluster: {settings: {stats.operations_log_size: 5000}}}
  raise the target to a faulty file:
    label: fails
    sql: ALTER TABLE billing.invoice ADD COLUMN note TEXT;
    spec: {migrations: {target: latest}}
  a schedule that needs a file above the target:
    label: fails
    spec:
      schedules: [{name: check, cron: 0 8 * * *, sql: SELECT count(*) < 100 FROM billing.overdue}]
  a grant that waits for a file above the target:
    label: passes
    spec:
      users: [{name: dunning, password: {generate: true}, grants: [{privileges: [DQL], view: billing.overdue}]}]
  a file that comes too late:
    label: fails
    files: {V2__notes.sql: ALTER TABLE billing.invoices ADD COLUMN note TEXT;}
  a merged file that is formatted:
    label: passes
    files:
      V3__reminders.sql: |
        -- When we last wrote to them.
        ALTER TABLE billing.invoices
          ADD COLUMN reminded TIMESTAMPTZ;
    spec: {migrations: {target: 4}}
  a key without the tenant:
    label: fails
    untried: V9__change.sql:2
    sql: |
      CREATE TABLE billing.payments (number INT PRIMARY KEY, amount NUMERIC(12, 2)) CLUSTERED INTO 1 SHARDS;
      INSERT INTO billing.payments SELECT number, net FROM billing.invoices WHERE paid;
    spec: {migrations: {target: latest}}
  extend the terms of payment:
    label: passes
    sql: |
      UPDATE billing.invoices SET due = due + INTERVAL '14 days' WHERE NOT paid;
      SELECT count(*) = 0 FROM billing.invoices WHERE due <= issued;
    spec: {migrations: {target: latest}}
