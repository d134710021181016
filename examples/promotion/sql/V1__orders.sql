CREATE TABLE shop.orders (placed TIMESTAMPTZ, amount BIGINT);
