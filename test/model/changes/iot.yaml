# Sensor readings. Model-labelled: see ../README.md.
files:
  V1__tables.sql: |
    CREATE TABLE iot.devices (
      id TEXT PRIMARY KEY, site TEXT, position GEO_POINT, firmware TEXT, meta OBJECT(IGNORED)
    ) CLUSTERED INTO 1 SHARDS;
    CREATE TABLE iot.readings (
      ts TIMESTAMPTZ NOT NULL, device TEXT, value DOUBLE, payload OBJECT(DYNAMIC) AS (unit TEXT),
      month TIMESTAMPTZ GENERATED ALWAYS AS date_trunc('month', ts)
    ) CLUSTERED INTO 1 SHARDS PARTITIONED BY (month);
    CREATE FUNCTION iot.fahrenheit(DOUBLE) RETURNS DOUBLE LANGUAGE JAVASCRIPT
    AS 'function fahrenheit(c) { return c * 1.8 + 32; }';
spec:
  lifecycle: [{table: iot.readings, column: month, steps: [{after: 365d, drop: true}]}]
application:
  - >-
    INSERT INTO iot.devices VALUES ('d-1', 'linz', [14.3, 48.3], '2.1.0', {owner = 'ops'}),
    ('d-2', 'graz', [15.4, 47.1], '2.4.1', {owner = 'lab'})
  - >-
    INSERT INTO iot.readings (ts, device, value, payload) VALUES
    (now() - INTERVAL '100 days', 'd-1', 21.5, {unit = 'C', battery = 97}),
    (now(), 'd-1', 22, {unit = 'C', battery = 80}), (now(), 'd-2', -3.5, {unit = 'C', battery = 12})
changes:
  add a child to an object:
    label: passes
    sql: ALTER TABLE iot.readings ADD COLUMN payload['rssi'] SMALLINT;
  declare a child that the application has added:
    label: fails
    untried: V9__change.sql:1
    sql: ALTER TABLE iot.readings ADD COLUMN payload['battery'] INT;
  a view of a child that the application has added:
    label: passes
    sql: CREATE VIEW iot.weak AS SELECT device, payload['battery'] AS battery FROM iot.readings WHERE payload['battery'] < 20;
  a key without the partition column:
    label: fails
    sql: |
      CREATE TABLE iot.alerts (id TEXT PRIMARY KEY, ts TIMESTAMPTZ, day AS date_trunc('day', ts)) PARTITIONED BY (day);
  more shards for new partitions:
    label: passes
    sql: ALTER TABLE ONLY iot.readings SET (number_of_shards = 2);
  more shards without a write block:
    label: fails
    sql: ALTER TABLE iot.devices SET (number_of_shards = 2);
  more shards with a write block:
    label: passes
    sql: |
      ALTER TABLE iot.devices SET ("blocks.write" = true);
      ALTER TABLE iot.devices SET (number_of_shards = 2);
      ALTER TABLE iot.devices SET ("blocks.write" = false);
  another codec on open partitions:
    label: fails
    sql: ALTER TABLE iot.readings SET (codec = 'best_compression');
  a refresh interval and an optimize:
    label: passes
    sql: |
      ALTER TABLE iot.readings SET (refresh_interval = 5000);
      OPTIMIZE TABLE iot.readings WITH (max_num_segments = 1);
  update the source of the partition column:
    label: fails
    sql: UPDATE iot.readings SET ts = ts + INTERVAL '1 hour' WHERE device = 'd-2';
  drop the partition column:
    label: fails
    sql: ALTER TABLE iot.readings DROP COLUMN month;
  delete old readings of one device:
    label: passes
    sql: DELETE FROM iot.readings WHERE device = 'd-1' AND ts < now() - INTERVAL '60 days';
  rename the table under its rule:
    label: fails
    sql: ALTER TABLE iot.readings RENAME TO measurements;
  rename the table along with its rule:
    label: passes
    sql: |
      ALTER TABLE iot.readings RENAME TO measurements;
      CREATE VIEW iot.readings AS SELECT * FROM iot.measurements;
    spec:
      lifecycle: [{table: iot.measurements, column: month, steps: [{after: 365d, drop: true}]}]
  a shorter retention:
    label: passes
    spec:
      lifecycle: [{table: iot.readings, column: month, steps: [{after: 7d, optimize: true}, {after: 30d, drop: true}]}]
  a rule on the timestamp:
    label: fails
    spec:
      lifecycle: [{table: iot.readings, column: ts, steps: [{after: 365d, drop: true}]}]
  replace a function and use it:
    label: passes
    sql: |
      CREATE OR REPLACE FUNCTION iot.fahrenheit(DOUBLE) RETURNS DOUBLE LANGUAGE JAVASCRIPT
      AS 'function fahrenheit(c) { return Math.round(c * 1.8 + 32); }';
      CREATE VIEW iot.us AS SELECT ts, iot.fahrenheit(value) AS value FROM iot.readings;
  a function whose body has another name:
    label: fails
    sql: |
      CREATE FUNCTION iot.kelvin(DOUBLE) RETURNS DOUBLE LANGUAGE JAVASCRIPT AS 'function toKelvin(c) { return c + 273.15; }';
      CREATE VIEW iot.si AS SELECT ts, iot.kelvin(value) AS value FROM iot.readings;
  a function without its schema:
    label: fails
    sql: CREATE VIEW iot.us AS SELECT ts, fahrenheit(value) AS value FROM iot.readings;
  an hourly roll-up:
    label: passes
    sql: |
      CREATE TABLE iot.hourly (hour TIMESTAMPTZ, device TEXT, mean DOUBLE, PRIMARY KEY (hour, device)) CLUSTERED INTO 1 SHARDS;
    spec:
      schedules:
        - name: hourly
          cron: 10 * * * *
          sql: |
            INSERT INTO iot.hourly SELECT date_bin(INTERVAL '1 hour', ts, 0), device, avg(value) FROM iot.readings
            WHERE ts > now() - INTERVAL '2 days' GROUP BY 1, 2
            ON CONFLICT (hour, device) DO UPDATE SET mean = excluded.mean
  a roll-up whose conflict target is half the key:
    label: fails
    sql: |
      CREATE TABLE iot.hourly (hour TIMESTAMPTZ, device TEXT, mean DOUBLE, PRIMARY KEY (hour, device)) CLUSTERED INTO 1 SHARDS;
    spec:
      schedules:
        - name: hourly
          cron: 10 * * * *
          sql: |
            INSERT INTO iot.hourly SELECT date_trunc('hour', ts), device, avg(value) FROM iot.readings
            WHERE ts > now() - INTERVAL '2 days' GROUP BY 1, 2
            ON CONFLICT (hour) DO UPDATE SET mean = excluded.mean
  split the firmware into numbers:
    label: passes
    sql: |
      ALTER TABLE iot.devices ADD COLUMN major INT;
      UPDATE iot.devices SET major = split_part(firmware, '.', 1)::INT;
