# Tables from the folder sql/ beside this file, a user for them, and a roll-up. See docs/tables.md.
apiVersion: cloud.crate.io/v1
kind: CrateDB
metadata: {name: shop, namespace: data}
spec:
  cluster: {version: 6.4.3, exposure: clusterip}
  migrations: {path: sql}
  schedules:
    - name: totals
      cron: '5 * * * *'
      sql: |
        INSERT INTO shop.daily_totals (day, total)
        SELECT day, sum(amount) FROM shop.orders
        WHERE day >= date_trunc('day', now() - '1 day'::INTERVAL)
        GROUP BY day
        ON CONFLICT (day) DO UPDATE SET total = excluded.total
  users:
    - name: checkout
      password: {generate: true}
      grants: [{privileges: [DQL, DML], table: shop.orders}]
