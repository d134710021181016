# Tables that were made by hand, and get their first migrations. Model-labelled: see ../README.md.
files: {}
spec: {}
application:
  - CREATE TABLE crm.people (id INT PRIMARY KEY, name TEXT, phone TEXT) CLUSTERED INTO 1 SHARDS
  - INSERT INTO crm.people VALUES (1, 'Ada', '+43 1 234'), (2, 'Ben', NULL)
changes:
  a baseline and a new column:
    label: passes
    files:
      V1__people.sql: CREATE TABLE crm.people (id INT PRIMARY KEY, name TEXT, phone TEXT) CLUSTERED INTO 1 SHARDS;
      V2__email.sql: ALTER TABLE crm.people ADD COLUMN email TEXT;
    spec: {migrations: {baseline: 1}}
  a baseline and a column that is there:
    label: fails
    files:
      V1__people.sql: CREATE TABLE crm.people (id INT PRIMARY KEY, name TEXT, phone TEXT) CLUSTERED INTO 1 SHARDS;
      V2__phone.sql: ALTER TABLE crm.people ADD COLUMN phone TEXT;
    spec: {migrations: {baseline: 1}}
  a baseline and a generated column:
    label: fails
    files:
      V1__people.sql: CREATE TABLE crm.people (id INT PRIMARY KEY, name TEXT, phone TEXT) CLUSTERED INTO 1 SHARDS;
      V2__initial.sql: ALTER TABLE crm.people ADD COLUMN initial TEXT AS left(name, 1);
    spec: {migrations: {baseline: 1}}
  a baseline of none and a table that no file creates:
    label: passes
    files:
      V1__email.sql: |
        ALTER TABLE crm.people ADD COLUMN email TEXT;
        CREATE VIEW crm.reachable AS SELECT * FROM crm.people WHERE email IS NOT NULL OR phone IS NOT NULL;
    spec: {migrations: {baseline: 0}}
  first migrations with no baseline:
    label: fails
    untried: 'migrations: these are its first'
    files:
      V1__people.sql: CREATE TABLE IF NOT EXISTS crm.people (id INT PRIMARY KEY, name TEXT, phone TEXT) CLUSTERED INTO 1 SHARDS;
  a grant on a table that was made by hand:
    label: passes
    spec:
      users: [{name: sales, password: {generate: true}, grants: [{privileges: [DQL, DML], table: crm.people}]}]
  a schedule on a table that was made by hand:
    label: passes
    spec:
      schedules: [{name: tidy, cron: 0 4 * * *, sql: "UPDATE crm.people SET phone = NULL WHERE phone = ''"}]
