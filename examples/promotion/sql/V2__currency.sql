ALTER TABLE shop.orders ADD COLUMN currency TEXT;
