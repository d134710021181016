CREATE TABLE iot.readings (
  sensor TEXT,
  ts TIMESTAMPTZ NOT NULL,
  value DOUBLE,
  day TIMESTAMPTZ GENERATED ALWAYS AS date_trunc('day', ts)
) CLUSTERED INTO 3 SHARDS PARTITIONED BY (day) WITH ("routing.allocation.exclude.node_name" = 'cold');

CREATE TABLE iot.hourly (sensor TEXT, hour TIMESTAMPTZ, average DOUBLE, computed TIMESTAMPTZ, PRIMARY KEY (sensor, hour));
