# Rendered by cdk8s-cratedb. Edit the cluster file, not this one.
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-tasks-large
  namespace: data
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-tasks-large
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-large
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-large
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-large
      - user-system-large
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - app
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-cold-large
      - crate-data-hot-large
      - crate-master-large
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - data0-crate-data-hot-large-0
      - data0-crate-data-hot-large-1
      - data0-crate-data-hot-large-2
      - data0-crate-data-hot-large-3
      - data1-crate-data-hot-large-0
      - data1-crate-data-hot-large-1
      - data1-crate-data-hot-large-2
      - data1-crate-data-hot-large-3
    resources:
      - persistentvolumeclaims
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-cold-large-0
      - crate-data-cold-large-1
      - crate-data-hot-large-0
      - crate-data-hot-large-1
      - crate-data-hot-large-2
      - crate-data-hot-large-3
      - crate-master-large-0
      - crate-master-large-1
      - crate-master-large-2
    resources:
      - pods
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-tasks-large
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-large
subjects:
  - kind: ServiceAccount
    name: crate-tasks-large
    namespace: data
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-rollout-large
  namespace: data
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-rollout-large
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-large
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-large
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-large
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-cold-large
      - crate-data-hot-large
      - crate-master-large
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-cold-large-0
      - crate-data-cold-large-1
      - crate-data-hot-large-0
      - crate-data-hot-large-1
      - crate-data-hot-large-2
      - crate-data-hot-large-3
      - crate-master-large-0
      - crate-master-large-1
      - crate-master-large-2
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-cold-large-0
      - crate-data-cold-large-1
      - crate-data-hot-large-0
      - crate-data-hot-large-1
      - crate-data-hot-large-2
      - crate-data-hot-large-3
      - crate-master-large-0
      - crate-master-large-1
      - crate-master-large-2
    resources:
      - pods/eviction
    verbs:
      - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-rollout-large
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-rollout-large
subjects:
  - kind: ServiceAccount
    name: crate-rollout-large
    namespace: data
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
  name: crate-control-large
  namespace: data
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
  name: user-system-large
  namespace: data
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
  name: crate-tls-large.copy
  namespace: data
type: Opaque
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-tls-large
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tls-large.copy
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-tls-large
    resources:
      - secrets
    verbs:
      - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-tls-large
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tls-large
subjects:
  - kind: ServiceAccount
    name: crate-tasks-large
    namespace: data
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-tls-large
  namespace: data
spec:
  commonName: large.example.com
  dnsNames:
    - large.example.com
  issuerRef:
    group: cert-manager.io
    kind: Issuer
    name: ca
  keystores:
    pkcs12:
      create: true
      password: not-a-secret
      profile: Modern2023
  secretName: crate-tls-large
  usages:
    - "digital signature"
    - "key encipherment"
    - "server auth"
    - "client auth"
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
  name: crate-state-large
  namespace: data
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-topology-large
  namespace: data
data:
  CRATE_DATA_MAJORITY: "4"
  CRATE_DATA_NODES: "6"
  CRATE_INITIAL_MASTERS: "master-0,master-1,master-2"
  CRATE_REBUILD_DELAY: "600"
  CRATE_STOP_PAUSE: "4"
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    cloud.crate.io/warnings: |
      spec.cluster.version: 6.4.1 lets a user who can write to one table read tables and files beyond the user's grants. Upgrade to 6.4.3, one minor version at a time.
      spec.cluster.version: 6.4.1 cannot use S3 on ARM64 hosts, or with EKS Pod Identity. Write 6.4.3.
      spec.cluster.traefik.entryPoints: is not set, so Traefik's static configuration must have the entry points "web-4200" and "postgres". The allow-list needs the client's real address, so give Traefik's Service externalTrafficPolicy: Local, or use the PROXY protocol. Once Traefik is set up, name its entry points here.
      spec.cluster.externalDNS: gets no DNS record, because external-dns cannot tell Traefik's address from a route. Add external-dns.kubernetes.io/target to service.annotations, with that address, or with "" if the record is made some other way.
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-tasks-large
  namespace: data
data:
  config.json: |
    {
      "revision": "8e22e9a60d",
      "version": "6.4.1",
      "stateConfigMap": "crate-state-large",
      "sql": {
        "via": "sidecar",
        "host": "crate-control-large.data.svc.cluster.local",
        "token": {
          "name": "crate-control-large",
          "key": "token",
          "generated": true
        }
      },
      "systemPassword": {
        "name": "user-system-large",
        "key": "password",
        "generated": true
      },
      "certificate": {
        "kind": "issued",
        "source": "crate-tls-large",
        "nodes": "crate-tls-large.copy",
        "hosts": [
          "large.example.com"
        ]
      },
      "groups": [
        {
          "statefulSet": "crate-master-large",
          "nodePrefix": "master-",
          "data": false,
          "replicas": 3,
          "drain": 0
        },
        {
          "statefulSet": "crate-data-hot-large",
          "nodePrefix": "data-hot-",
          "data": true,
          "replicas": 4,
          "drain": 1,
          "grow": {
            "size": "1Ti",
            "claims": [
              "data0-crate-data-hot-large-0",
              "data1-crate-data-hot-large-0",
              "data0-crate-data-hot-large-1",
              "data1-crate-data-hot-large-1",
              "data0-crate-data-hot-large-2",
              "data1-crate-data-hot-large-2",
              "data0-crate-data-hot-large-3",
              "data1-crate-data-hot-large-3"
            ]
          }
        },
        {
          "statefulSet": "crate-data-cold-large",
          "nodePrefix": "data-cold-",
          "data": true,
          "replicas": 2,
          "drain": 0
        }
      ],
      "principals": [
        {
          "name": "app",
          "kind": "user",
          "password": {
            "name": "app",
            "key": "password"
          },
          "privileges": [
            {
              "type": "DQL",
              "on": "SCHEMA",
              "path": [
                "doc"
              ]
            },
            {
              "type": "DML",
              "on": "SCHEMA",
              "path": [
                "doc"
              ]
            }
          ],
          "roles": []
        }
      ],
      "settings": {
        "stats.jobs_log_size": "20000"
      },
      "awareness": {
        "always": [
          "zone"
        ],
        "wherePossible": [
          "host"
        ]
      },
      "backup": {
        "store": {
          "type": "s3",
          "options": {
            "bucket": "backups",
            "base_path": "data/large"
          }
        },
        "keep": {
          "last": 14,
          "hourly": 24,
          "daily": 14
        }
      },
      "restore": {
        "store": {
          "type": "s3",
          "options": {
            "bucket": "backups",
            "base_path": "data/large"
          }
        },
        "implied": true,
        "own": true,
        "request": {
          "snapshot": "latest",
          "type": "all",
          "tables": [],
          "sections": [],
          "partitions": []
        }
      },
      "rollout": {
        "marks": {
          "crate-master-large": "70c6110a14",
          "crate-data-hot-large": "67bb57267b",
          "crate-data-cold-large": "c857d9c4dd"
        }
      }
    }
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-runtime-large
  namespace: data
data:
  crate-control.js: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    "use strict";var mr=Object.create;var Ae=Object.defineProperty;var yr=Object.getOwnPropertyDescriptor;var gr=Object.getOwnPropertyNames;var hr=Object.getPrototypeOf,Sr=Object.prototype.hasOwnProperty;var Er=(e,t,r,n)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of gr(t))!Sr.call(e,s)&&s!==r&&Ae(e,s,{get:()=>t[s],enumerable:!(n=yr(t,s))||n.enumerable});return e};var br=(e,t,r)=>(r=e!=null?mr(hr(e)):{},Er(t||!e||!e.__esModule?Ae(r,"default",{value:e,enumerable:!0}):r,e));var er=require("node:http"),tr=require("node:timers/promises");var K={relationUnknown:4041,columnUnknown:4043,schemaUnknown:4045,partitionUnknown:4046,repositoryUnknown:4047,snapshotUnknown:4048,relationExists:4093,partitionExists:4094,repositoryExists:4095,snapshotExists:4096,roleExists:4099},q=class extends Error{code;constructor(t,r){super(r),this.code=t}};function Oe(e){return async(t,r=[],n)=>{let s=await e(JSON.stringify(n?{as:n,report:{stmt:t,args:r}}:
    {stmt:t,args:r})),{cols:i,rows:o=[],error:a,detail:c}=s.startsWith("{")?JSON.parse(s):{detail:s.slice(0,200)};if(a)throw new q(a.code,a.message);if(!i)throw new Error(c||"CrateDB gave no answer");return o.map(u=>Object.fromEntries(i.map((l,f)=>[l,u[f]])))}}var oe=(...e)=>e.map(t=>`"${t.replaceAll('"','""')}"`).join("."),Ne=(e,...t)=>e instanceof q&&t.includes(e.code);function Ce(...e){return t=>{if(Ne(
    t,...e))return[];throw t}}var Y=e=>e instanceof q&&(Ne(e,K.relationUnknown,K.columnUnknown)||/Can't resolve CollectService|Cannot resolve NodeStatsContext field/.test(String(e)));async function Le(e){let[t]=await e("SELECT id, master_node FROM sys.cluster");return t?.master_node?t.id:void 0}var wr="SELECT description FROM sys.cluster_health";async function P(e){return(await e(wr).catch(r=>{if(Y(r))return[];throw r})).some(r=>r.description.includes("state not recovered"))}var N=e=>e("SELECT id, name FROM sys.nodes");async function Ie(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FROM sys.cluster");return(t?.names??"").split(",").map(r=>r.trim()).filter(Boolean)}var W="current_state IN ('STARTED', 'RELOCATING')",se=`? = ANY(array_agg(node_id) FILTER (WHERE ${W}))`,Rr=/can allocate the shard|temporarily throttled|still being retrieved/;async function j(e){let t=await e(
    "SELECT DISTINCT current_state, explanation FROM sys.allocations WHERE current_state IN ('INITIALIZING', 'UNASSIGNED')");return{recovering:t.some(r=>r.current_state==="INITIALIZING"||Rr.test(r.explanation??"")),delayed:t.some(r=>r.explanation?.includes("is still waiting"))}}var Pe={DEBUG:0,INFO:1,WARN:2,WARNING:2,ERROR:3,CRITICAL:3},Tr=Pe[process.env.LOG_LEVEL?.toUpperCase()??""]??1;function V(e){return Pe[e]<Tr?()=>{}:t=>{process.stdout.write(`${new Date().toISOString()} ${e} ${t}
    `)}}var g={debug:V("DEBUG"),info:V("INFO"),warn:V("WARNING"),error:V("ERROR")},T=e=>e instanceof Error?e.message:String(e);var v=class e{sql;prefix;names;removed=new Set;constructor(t,r,n){this.sql=t,this.prefix=r,this.names=n}static async read(t,r){let n=await t("SELECT name FROM sys.roles WHERE name LIKE ?",[`cdk8s:${r}:%`]);return e.among(t,r,n)}static among(t,r,n){let s=`cdk8s:${r}:`,i=n.flatMap(({name:o})=>o.startsWith(s)?o.slice(s.length):[]);return new e(t,s,i)}async add(t){(!this.names.includes(t)||this.removed.
    has(t))&&await this.sql(`CREATE ROLE ${oe(this.prefix+t)}`).catch(Ce(K.roleExists))}async remove(t){this.removed.add(t),await this.sql(`DROP ROLE IF EXISTS ${oe(this.prefix+t)}`)}};var ve='"cluster.routing.allocation.enable"',ie="primaries",xr=6e4,_r=({node:e,since:t,until:r})=>`${e}:${t}:${r}`;function ae(e){let[t="",r,n]=e.split(":");return{node:t,since:Number(r),until:Number(n)}}var ce=async e=>(await v.read(e,"away")).names.map(ae);async function Me(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['enable'] AS enable FROM sys.cluster");return t?.enable.toLowerCase()}async function $e(e,t,r){let n=await v.read(e,"away"),s=await Me(e);if(s!=="all"&&!(s===ie&&n.names.length>0))return;let i=Date.now();await n.add(_r({node:t,since:i,until:i+r*1e3})),await e(`SET GLOBAL TRANSIENT ${ve} = '${ie}'`),g.info(`The\
     shards of ${t} will not be rebuilt for ${r} s, so that it can return to them.`)}async function M(e,t){let r=await v.read(e,"away");if(r.names.length===0)return;let n=(await N(e)).map(({name:o})=>o),s=({node:o,since:a,until:c})=>t?.(o)||!(Date.now()<c)||n.includes(o)&&Date.now()-a>xr,i=r.names.filter(o=>s(ae(o)));if(i.length!==0){await Me(e)===ie&&await e(`RESET GLOBAL ${ve}`);for(let o of i)await r.
    remove(o);g.info(`Replicas are placed again after the absence of ${i.map(o=>ae(o).node).join(", ")}.`)}}var z={http:4200,transport:4300,postgres:5432,control:5050,metrics:7071},ke="/run/crate",De="recovered",Fe="/etc/crate/topology",le={dataNodes:"CRATE_DATA_NODES",dataMajority:"CRATE_DATA_MAJORITY",initialMasters:"CRATE_INITIAL_MASTERS"},qe={pause:"CRATE_STOP_PAUSE",rebuildDelay:"CRATE_REBUILD_DELAY"};var Be="timeout-seconds";var Ue={backup:"cdk8s_backup_",history:"cdk8s_history_",restore:"cdk8s_restore_"};var J,X=class{size=0;start="";large;add(t){let r=this.size;this.size+=t.length,this.size<=65536?this.start+=t:this.size<=4194304&&(this.large||([this.large,J]=[J??Buffer.allocUnsafeSlow(4194304),void 0],this.large.write(this.start,"latin1")),this.large.write(t,r,"latin1"))}bytes(){return this.large?.subarray(0,this.size)??Buffer.from(this.start,"latin1")}release(){[J,this.large]=[this.large??J,void 0]}},
    [He,Ar,Or,Nr,Cr,Lr]=Buffer.from('"\\[]{}'),Ge=256;function Ke(e){if(e.length<=65536)return e.toString("latin1");let[t,r]=["",0];for(let n=0;n<e.length;n++){let[s,i]=[n,e[n]];if(i===He)for(n++;n<e.length&&e[n]!==He;n++)e[n]===Ar&&n++;if((i===Nr||i===Lr)&&r--,r<=1&&i>32){let o=e.toString("latin1",s,Math.min(n+1,s+Ge));t+=n-s<Ge?o:`${o.split("\\")[0]}\u2026"`}if((i===Or||i===Cr)&&r++,t.length>65536)return e.
    toString("latin1")}return t}function w(e,t,r){let n=JSON.stringify(r);e.writeHead(t,{"content-type":"application/json","content-length":Buffer.byteLength(n)}).end(n)}var je=require("node:events"),Ve=require("node:http");var Ye=require("node:http"),We=require("node:stream/consumers");function de(e,t){let r=e.protocol==="https:"?require("node:https").request(e,t):(0,Ye.request)(e,t);return r.on("timeout",()=>r.destroy(new Error(`no answer within ${t.timeout/1e3} s`)))}function ue(e,t,r){return new Promise((n,s)=>{de(e,t).on("response",i=>{(0,We.text)(i).then(o=>n({status:i.statusCode??0,body:o}),s)}).on("error",s).
    end(r&&Buffer.from(r))})}var Z=class{url;options;pool;constructor(t){let r=Number(t.HTTP_TIMEOUT||30)*1e3;if(!(r>0))throw new Error(`HTTP_TIMEOUT is "${t.HTTP_TIMEOUT}". Set it to a number of seconds.`);this.url=new URL(t.CRATE_HTTP_URL||`http://127.0.0.1:${z.http}/_sql`);let n=this.hasTls?require("node:https").Agent:Ve.Agent;this.pool=new n({keepAlive:!0,maxFreeSockets:64}),this.options={method:"POST",headers:{"content-t\
    ype":"application/json"},auth:t.CRATE_USERNAME?`${t.CRATE_USERNAME}:${t.CRATE_PASSWORD??""}`:void 0,rejectUnauthorized:t.VERIFY_SSL?.toLowerCase()==="true",agent:this.pool,timeout:r}}post(t,r=this.options.timeout){return de(this.url,{...this.options,timeout:r,agent:t==="shared"&&this.pool})}sql(t){return Oe(async r=>(await ue(this.url,{...this.options,timeout:t},r)).body)}get hasTls(){return this.
    url.protocol==="https:"}async certificate(t){let{connect:r}=require("node:tls"),n=r({host:this.url.hostname,port:Number(this.url.port),rejectUnauthorized:!1});try{return await(0,je.once)(n,"secureConnect",{signal:AbortSignal.timeout(t)}),n.getPeerCertificate()}finally{n.on("error",()=>{}).destroySoon()}}async isServing(t){return(await ue(new URL("/",this.url),{...this.options,method:"GET",timeout:t})).
    status===200}};function $(e){return Ir.test(e)}var Ir=/^-?[0-9]+$/;function B(e){return Pr.test(e)}var Pr=/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;function Je(e,t){if($(e))return Number.isSafeInteger(Number.parseInt(e,10));let r=Number.parseFloat(e);if(Number.isInteger(r)&&!Number.isSafeInteger(r))return!1;let n=String(r);if(e===n)return!0;let s=ze(e),i=ze(n);return!!(s===i||t?.approx===!0&&i.length>=14&&
    s.startsWith(i.substring(0,14)))}var I=(function(e){return e.underflow="underflow",e.overflow="overflow",e.truncate_integer="truncate_integer",e.truncate_float="truncate_float",e})({});function fe(e){if(Je(e,{approx:!1}))return;if($(e))return I.truncate_integer;let t=Number.parseFloat(e);return Number.isFinite(t)?t===0?I.underflow:I.truncate_float:I.overflow}function ze(e){let{start:t,end:r}=vr(e),n=e.substring(t,r),s=n.indexOf(".");return s===-1?n:n.substring(0,s)+n.substring(s+1)}function vr(e){let t=0;for(e[0]==="-"&&t++;e[t]==="0"||e[t]===".";)t++;let r=e.lastIndexOf("e");for(r===-1&&(r=e.lastIndexOf("E")),r===-1&&(r=e.length);(e[r-1]==="0"||e[r-1]===".")&&r>t;)r--;return{start:t,end:r}}var Xe=Symbol.for("lossless-json.LosslessNumber"),U=class{value;isLosslessNumber=!0;get[Xe](){return!0}constructor(t){if(!B(t))throw new Error(`Invalid number (value: "${t}")`);this.value=t}valueOf(){let t=fe(this.value);if(t===void 0||t===I.truncate_float)return Number.parseFloat(this.value);if($(this.value))return BigInt(this.value);throw new Error(`Cannot safely convert to number: the value '${this.
    value}' would ${t} and become ${Number.parseFloat(this.value)}`)}toString(){return this.value}};function H(e){return e!==null&&typeof e=="object"&&e[Xe]===!0}function pe(e){return new U(e)}function Ze(e,t){return me({"":e},"",e,t)}function me(e,t,r,n){return Array.isArray(r)?n.call(e,t,kr(r,n)):r&&typeof r=="object"&&!H(r)?n.call(e,t,$r(r,n)):n.call(e,t,r)}function $r(e,t){for(let r of Object.keys(e)){let n=me(e,r,e[r],t);n!==void 0?e[r]=n:delete e[r]}return e}function kr(e,t){for(let r=0;r<e.length;r++){let n=me(e,String(r),e[r],t);n===void 0?delete e[r]:e[r]=n}return e}function he(e,t,r){let n=typeof r=="function"?{parseNumber:r}:r,s=n?.parseNumber??pe,i=n?.onDuplicateKey??ir,o=0,a=l();return E(a),O(),t?Ze(a,t):a;function c(){if(e.charCodeAt(o)===Hr){o++,m();let d={},h=!0;for(;o<e.length&&e.charCodeAt(o)!==tt;){h?h=!1:(b(),m());let C=o,L=p();if(L===void 0){sr();return}m(),R();let G=l();if(G===void 0){ur();return}if(Object.prototype.hasOwnProperty.call(d,L)&&!ge(
    G,d[L])){let _e=i({key:L,position:C+1,oldValue:d[L],newValue:G});_e!==void 0&&Qe(d,L,_e)}else Qe(d,L,G)}return e.charCodeAt(o)!==tt&&ar(),o++,d}}function u(){if(e.charCodeAt(o)===Gr){o++,m();let d=[],h=!0;for(;o<e.length&&e.charCodeAt(o)!==rt;){h?h=!1:b();let C=l();A(C),d.push(C)}return e.charCodeAt(o)!==rt&&cr(),o++,d}}function l(){m();let d=p()??S()??c()??u()??f("true",!0)??f("false",!1)??f("nul\
    l",null);return m(),d}function f(d,h){if(e.slice(o,o+d.length)===d)return o+=d.length,h}function m(){for(;Dr(e.charCodeAt(o));)o++}function p(){if(e.charCodeAt(o)===ye){o++;let d="";for(;o<e.length&&e.charCodeAt(o)!==ye;){if(e.charCodeAt(o)===Ur){let h=e[o+1],C=Br[h];C!==void 0?(d+=C,o++):h==="u"?Q(e.charCodeAt(o+2))&&Q(e.charCodeAt(o+3))&&Q(e.charCodeAt(o+4))&&Q(e.charCodeAt(o+5))?(d+=String.fromCharCode(
    Number.parseInt(e.slice(o+2,o+6),16)),o+=5):fr(o):dr(o)}else qr(e.charCodeAt(o))?d+=e[o]:lr(e[o]);o++}return or(),o++,d}}function S(){let d=o;if(e.charCodeAt(o)===nt&&(o++,D(d)),e.charCodeAt(o)===Se)o++;else if(Fr(e.charCodeAt(o)))for(o++;ee(e.charCodeAt(o));)o++;else return;if(e.charCodeAt(o)===Xr)for(o++,D(d);ee(e.charCodeAt(o));)o++;if(e.charCodeAt(o)===rn||e.charCodeAt(o)===tn)for(o++,(e.charCodeAt(
    o)===nt||e.charCodeAt(o)===Vr)&&o++,D(d);ee(e.charCodeAt(o));)o++;if(o>d)return s(e.slice(d,o))}function b(){if(e.charCodeAt(o)!==Jr)throw new SyntaxError(`Comma ',' expected after value ${x()}`);o++}function R(){if(e.charCodeAt(o)!==Zr)throw new SyntaxError(`Colon ':' expected after property name ${x()}`);o++}function E(d){if(d===void 0)throw new SyntaxError(`JSON value expected ${x()}`)}function A(d){
    if(d===void 0)throw new SyntaxError(`Array item expected ${x()}`)}function O(){if(o<e.length)throw new SyntaxError(`Expected end of input ${x()}`)}function D(d){if(!ee(e.charCodeAt(o))){let h=e.slice(d,o);throw new SyntaxError(`Invalid number '${h}', expecting a digit ${x()}`)}}function or(){if(e.charCodeAt(o)!==ye)throw new SyntaxError(`End of string '"' expected ${x()}`)}function sr(){throw new SyntaxError(
    `Quoted object key expected ${x()}`)}function ir({key:d,position:h}){throw new SyntaxError(`Duplicate key '${d}' encountered at position ${h}`)}function ar(){throw new SyntaxError(`Quoted object key or end of object '}' expected ${x()}`)}function cr(){throw new SyntaxError(`Array item or end of array ']' expected ${x()}`)}function lr(d){throw new SyntaxError(`Invalid character '${d}' ${F()}`)}function dr(d){
    let h=e.slice(d,d+2);throw new SyntaxError(`Invalid escape character '${h}' ${F()}`)}function ur(){throw new SyntaxError(`Object value expected after ':' ${F()}`)}function fr(d){let h=e.slice(d,d+6);throw new SyntaxError(`Invalid unicode character '${h}' ${F()}`)}function F(){return`at position ${o}`}function pr(){return o<e.length?`but got '${e[o]}'`:"but reached end of input"}function x(){return`${pr()}\
     ${F()}`}}function Qe(e,t,r){t==="__proto__"?Object.defineProperty(e,t,{value:r,writable:!0,enumerable:!0,configurable:!0}):e[t]=r}function Dr(e){return e===Kr||e===Yr||e===Wr||e===jr}function Q(e){return e>=Se&&e<=Ee||e>=Qr&&e<=nn||e>=en&&e<=on}function ee(e){return e>=Se&&e<=Ee}function Fr(e){return e>=zr&&e<=Ee}function qr(e){return e>=32&&e<=1114111}function ge(e,t){return e===t?!0:Array.isArray(
    e)&&Array.isArray(t)?e.length===t.length&&e.every((r,n)=>ge(r,t[n])):et(e)&&et(t)?[...new Set([...Object.keys(e),...Object.keys(t)])].every(n=>ge(e[n],t[n])):!1}function et(e){return typeof e=="object"&&e!==null}var Br={'"':'"',"\\":"\\","/":"/",b:"\b",f:"\f",n:`
    `,r:"\r",t:"	"},Ur=92,Hr=123,tt=125,Gr=91,rt=93,Kr=32,Yr=10,Wr=9,jr=13,ye=34,Vr=43,nt=45,Se=48,zr=49,Ee=57,Jr=44,Xr=46,Zr=58,Qr=65,en=97,tn=69,rn=101,nn=70,on=102;function be(e,t,r,n){let s=sn(r),i=typeof t=="function"?t.call({"":e},"",e):e;return o(i,"");function o(l,f){if(Array.isArray(n)){let m=n.find(p=>p.test(l));if(m){let p=m.stringify(l);if(typeof p!="string"||!B(p))throw new Error(`Invalid JSON number: output of a number stringifier must be a string containing a JSON number (output: ${p})`);return p}}if(typeof l=="boolean"||typeof l=="number"||typeof l==
    "string"||l===null||l instanceof Date||l instanceof Boolean||l instanceof Number||l instanceof String)return JSON.stringify(l);if(H(l)||typeof l=="bigint")return l.toString();if(Array.isArray(l))return a(l,f);if(l&&typeof l=="object")return c(l,f)}function a(l,f){if(l.length===0)return"[]";let m=s?f+s:void 0,p=s?`[
    `:"[";for(let S=0;S<l.length;S++){let b=typeof t=="function"?t.call(l,String(S),l[S]):l[S];if(s&&(p+=m),typeof b<"u"&&typeof b!="function"){let R=o(b,m);p+=R===void 0?"null":R}else p+="null";S<l.length-1&&(p+=s?`,
    `:",")}return p+=s?`
    ${f}]`:"]",p}function c(l,f){if(typeof l.toJSON=="function")return o(l.toJSON(),f);let m=Array.isArray(t)?[...new Set(t.map(String))]:Object.keys(l);if(m.length===0)return"{}";let p=s?f+s:void 0,S=!0,b=s?`{
    `:"{";for(let R of m){let E=typeof t=="function"?t.call(l,R,l[R]):l[R];if(u(R,E)){let A=o(E,p);if(A===void 0)continue;S?S=!1:b+=s?`,
    `:",";let O=JSON.stringify(R);b+=s?`${p+O}: `:`${O}:`,b+=A}}return b+=s?`
    ${f}}`:"}",b}function u(l,f){return typeof f<"u"&&typeof f!="function"&&typeof f!="symbol"}}var ot=10;function sn(e){if(typeof e=="number"){let t=Math.min(Math.trunc(e),ot);return t>=1?" ".repeat(t):void 0}if(typeof e=="string"&&e!=="")return e.slice(0,ot)}var an=6e4;function it(e){let{as:t,report:r}=e;return[t?.user,t?.password,t?.stmt,r?.stmt].every(s=>typeof s=="string"&&s!=="")&&Array.isArray(r?.args)}function cn(e,{user:t,password:r,stmt:n}){return new Promise(s=>{let i="",o=e.post("own",0),a=()=>s(i.slice(0,4e3));o.setHeader("authorization",`Basic ${Buffer.from(`${t}:${r}`).toString("base64")}`),o.on("error",a).on("response",c=>{c.setEncoding(
    "latin1").on("error",a).on("close",a),c.on("data",u=>(i+=u).length>4e3&&o.destroy())}),o.end(JSON.stringify({stmt:n}))})}async function ln(e,{as:t,report:r}){let n=Buffer.from(await cn(e,t),"latin1").toString("base64"),s=await e.sql(an)(r.stmt,[...r.args,n]);return{cols:Object.keys(s[0]??{}),rows:s.map(i=>Object.values(i))}}async function at(e,t,r){try{w(r,200,await ln(e,t))}catch(n){w(r,503,{detail:T(
    n)})}}var dn=/^\s*(select|insert|update|delete|values|with)\b/i;function un(e){let{stmt:t,args:r,...n}=JSON.parse(Ke(e))??{};if(t===void 0&&n.as){let i=JSON.parse(e.toString());return it(i)?i:"as needs a user, a password and a stmt, and report a stmt and args"}if(typeof t!="string"||t.trim()==="")return"Missing stmt";if(r!=null&&!Array.isArray(r))return"args must be a list";if(r!==null&&Object.keys(n).length===
    0)return{stmt:t,body:e};let s=he(e.toString(),null,{onDuplicateKey:({newValue:i})=>i});return{stmt:t,body:be({stmt:s.stmt,args:s.args??void 0})}}function fn(e,t){e.setEncoding("latin1"),e.on("data",r=>t.write(r,"latin1")||e.pause()),t.on("drain",()=>e.resume()),e.on("end",()=>t.end()).on("error",()=>t.destroy())}function pn({headers:e}){let t=Number(e[Be]);return t>0?Math.min(t,3600)*1e3:void 0}function mn(e,t,r,n){
    let s=e.post(dn.test(t)?"shared":"own",pn(n.req));return s.on("response",i=>{let{"content-type":o="application/json","content-length":a}=i.headers;g.debug(`exec: status ${i.statusCode}`),n.writeHead(i.statusCode??502,a?{"content-type":o,"content-length":a}:{"content-type":o}),fn(i,n)}),s.on("error",i=>{if(n.headersSent||n.destroyed)return void n.destroy();g.warn(`exec: CrateDB is not reachable: ${i.
    message}`),w(n,503,{detail:`connection_failed: ${i.message}`,error_type:"connection_error"})}),n.on("close",()=>n.writableFinished||s.destroy()),s.end(r)}function lt(e,t,r){let n=new X;t.on("data",s=>{n.add(s),n.size>4194304&&!r.headersSent&&(n.release(),w(r,413,{detail:"The body is larger than 4 MiB"}))}),t.on("end",()=>{if(n.size>4194304)return;let s;try{s=un(n.bytes())}catch{s="The body is not \
    JSON"}typeof s=="string"?(n.release(),w(r,400,{detail:s})):"as"in s?(n.release(),at(e,s,r)):mn(e,s.stmt,s.body,r).on("finish",()=>n.release())})}var Nt=require("node:timers/promises");var dt={converge:{source:"converge/index.ts",account:"tasks",live:!0},backup:{source:"backup/index.ts",account:"tasks",live:!0},lifecycle:{source:"lifecycle/index.ts",account:"tasks",live:!0},rollout:{source:"rollout/index.ts",account:"rollout",live:!0},schedule:{source:"migrations/schedule.ts",account:"tasks",live:!0},drill:{source:"drill/index.ts",account:"drill",live:!1}},yn=Object.keys(dt),gn=e=>dt[e]?.
    live!==!1,we=yn.filter(gn),ut="/etc/crate/state",ft="CRATE_HELD",pt="CRATE_TRANSPORT_OPEN",mt=(e,t)=>`CRATE_${e}_${t}`.toUpperCase();var _=require("node:fs");var te={failed:"CRATE_DRILL_FAILED",passedAt:"CRATE_DRILL_PASSED_AT",seconds:"CRATE_DRILL_SECONDS"};var yt=require("node:crypto"),hn=e=>(0,yt.createHash)("sha256").update(JSON.stringify(e)).digest("hex").slice(0,12),gt=e=>hn(e);var ht="CRATE_ROLLOUT_PROGRESS";var Sn=`SELECT settings['cluster']['max_shards_per_node'] AS "perNode", (
        SELECT count(*) FROM sys.allocations WHERE concat(table_schema, '.', table_name, '.', partition_ident) NOT IN (
          SELECT concat(table_schema, '.', table_name, '.') FROM information_schema.tables WHERE closed
          UNION ALL SELECT concat(table_schema, '.', table_name, '.', partition_ident) FROM information_schema.table_partitions WHERE closed)
      ) AS "open" FROM sys.cluster`,St=async e=>(await e(Sn))[0],Et=({perNode:e},t)=>e*t.filter(({name:r})=>!r.startsWith("master-")).length;var y=(e,t,r,n={})=>({name:e,help:t,samples:[[n,r]]}),k=(e,t,r,n,s)=>({name:e,help:t,samples:n.map((i,o)=>[{[r]:i.toLowerCase()},s(i,o)??0])});async function bt(e,t){let[r]=await e("SELECT version['number'] AS version, heap, fs['disks'] AS disks, connections, thread_pools AS pools FROM sys.nodes WHERE name = ?",[t]);if(!r)throw new Error(`sys.nodes has no ${t}`);let{version:n,heap:s,disks:i,connections:o,
    pools:a}=r,c=(u,l,f)=>k(u,l,"disk",Object.keys(i),(m,p)=>i[p]?.[f]);return[y("node_info","The name and release of the node.",1,{name:t,version:n}),y("heap_used_bytes","JVM heap in use.",s.used),y("heap_max_bytes","JVM heap size.",s.max),c("disk_size_bytes","Size of a data disk.","size"),c("disk_available_bytes","Free space on a data disk.","available"),k("connections","Open client connections.","p\
    rotocol",["http","psql"],u=>o[u]?.open),k("rejected_tasks_total","Tasks that a full thread pool turned away.","pool",["search","write"],u=>a.find(l=>l.name===u)?.rejected)]}var wt=({valid_from:e,valid_to:t})=>[y("certificate_start_timestamp_seconds","When the certificate that the node serves began.",Date.parse(e)/1e3),y("certificate_expiry_timestamp_seconds","When it expires.",Date.parse(t)/1e3)],
    En=["SELECT","INSERT","UPDATE","DELETE","COPY","DDL","MANAGEMENT","UNDEFINED"];async function Rt(e,t){let r=await e(`SELECT classification['type'] AS type, sum(total_count) AS total, sum(failed_count) AS failed,
           sum(sum_of_durations) / 1000.0 AS seconds FROM sys.jobs_metrics WHERE node['name'] = ? GROUP BY 1`,[t]),n=[...new Set([...En,...r.map(i=>i.type)])],s=(i,o,a)=>k(i,o,"type",n,c=>r.find(u=>u.type===c)?.[a]);return[s("queries_total","Statements that this node handled.","total"),s("failed_queries_total","Those of them that failed.","failed"),s("query_seconds_total","Time that they took.","secon\
    ds")]}var bn=3;async function Tt(e){let[t]=await e("SELECT count(name) AS count FROM sys.nodes"),r=y("cluster_nodes","Nodes in the cluster.",t?.count),n=o=>y("cluster_health","1 is green, 2 yellow and 3 red.",o);if(await P(e))return[r,n(bn)];let[s]=await e("SELECT max(severity) AS severity FROM sys.health"),i=await e("SELECT current_state AS state, count(*) AS count FROM sys.allocations GROUP BY 1");
    return[r,n(s?.severity??1),k("cluster_shards","Copies of shards in the whole cluster.","state",["STARTED","INITIALIZING","RELOCATING","UNASSIGNED"],o=>i.find(a=>a.state===o)?.count)]}var wn=`SELECT count(DISTINCT name) AS count FROM (
        SELECT table_schema || '.' || table_name AS name FROM sys.allocations
        GROUP BY table_schema, table_name, partition_ident, shard_id HAVING count(*) = 1
      ) AS shards`;async function xt(e){if(await P(e))return[];let[t,r,[n]]=await Promise.all([St(e),N(e),e(wn)]);return[y("open_shards","Copies of shards that count against the limit.",t.open),y("shard_limit","How many the data nodes that are in the cluster allow.",Et(t,r)),y("unreplicated_tables","Tables with a shard that has no replica.",n?.count)]}function _t(e){let t=(n,s)=>k(`task_${n}`,s,"task",
    we,(i,o)=>Number((0,_.existsSync)(`${e}/${mt(we[o],n)}`)));if(!(0,_.existsSync)(e))return[];let r=`${e}/${ht}`;return[...(0,_.existsSync)(r)?[y("rollout_progress_timestamp_seconds","When a supervised rollout last moved.",Number((0,_.readFileSync)(r,"utf8")))]:[],y("held","Whether the cluster is blank, and waits for a restore or for its store.",Number((0,_.existsSync)(`${e}/${ft}`))),y("transport_o\
    pen","Whether any pod can join the cluster as a node.",Number((0,_.existsSync)(`${e}/${pt}`))),t("failed","Whether a task has failed, and has not succeeded since."),t("waiting","Whether a run of it waits for something.")]}function At(e){let[t,r]=[te.passedAt,te.seconds].map(s=>Rn(`${e}/${s}`)),n=(0,_.existsSync)(`${e}/${te.failed}`);return!t&&!n?[]:[y("drill_failed","Whether a restore drill has fa\
    iled, and none has passed since.",Number(n)),y("last_drill_timestamp_seconds","When the last drill that passed ended, or 0.",t??0),y("last_drill_age_seconds","How long ago that was.",t&&Date.now()/1e3-t),y("last_drill_duration_seconds","How long that drill took.",r)]}function Rn(e){try{return Number((0,_.readFileSync)(e,"utf8"))||0}catch{return}}async function Ot(e,t){let r=`${Ue.backup}%`;if((await e(
    "SELECT name FROM sys.repositories WHERE name LIKE ?",[r])).length===0)return 0;let[n]=await e("SELECT max(started) AS started FROM sys.snapshots WHERE repository LIKE ? AND name LIKE ANY(?) AND state = 'SUCCESS'",[r,["auto","manual"].map(s=>`${s}-${gt(t)}-%`)]);return n?.started??0}var Ct="text/plain; version=0.0.4; charset=utf-8",Re=4e3,Tn=12e4,xn=3e5;function _n({name:e,help:t,samples:r}){let n=r.flatMap(([i,o])=>{let a=Object.entries(i).map(([c,u])=>`${c}=${JSON.stringify(u)}`);return typeof o=="number"?`cratedb_${e}${a.length>0?`{${a.join()}}`:""} ${o}
    `:[]});if(n.length===0)return"";let s=e.endsWith("_total")?"counter":"gauge";return`# HELP cratedb_${e} ${t}
    # TYPE cratedb_${e} ${s}
    ${n.join("")}`}async function An(e){let t=new AbortController,r=(0,Nt.setTimeout)(Re,void 0,t).then(()=>Promise.reject(new Error("it took too long")));return Promise.race([e,r]).finally(()=>t.abort())}function On(e){let t;return async r=>{(!t||Date.now()-t.at>xn)&&(t={at:Date.now(),started:Ot(e,r)});let n=await t.started;return[y("last_snapshot_timestamp_seconds","When the last good backup began, \
    or 0.",n/1e3),y("last_snapshot_age_seconds","Its age.",n?(Date.now()-n)/1e3:void 0)]}}function Lt(e,t,r=ut){let n=e.sql(Re),s=On(e.sql(Tn));async function i(){let[a]=await n("SELECT id, (SELECT name FROM sys.nodes WHERE id = (SELECT master_node FROM sys.cluster)) AS master FROM sys.cluster").catch(()=>[]),c=y("up","Whether the node answers SQL.",a?1:0);if(!a)return[c];let u=a.master===t,l=Object.entries(
    {node:bt(n,t),queries:Rt(n,t),...e.hasTls&&{certificate:e.certificate(Re).then(wt)},...a.master&&{cluster:Tt(n)},...u&&{tables:xt(n),snapshots:s(a.id)}}),f=await Promise.all(l.map(([m,p])=>An(p).catch(S=>g.debug(`metrics: ${m}: ${T(S)}`))));return[c,y("has_master","Whether the node has a master.",a.master?1:0),y("is_master","Whether it is the master.",u?1:0),{name:"collector_success",help:"Whether\
     a group of metrics could be read.",samples:l.map(([m],p)=>[{collector:m},f[p]?1:0])},...f.flatMap(m=>m??[]),..._t(r),...At(r)]}let o;return()=>o??=i().then(a=>a.map(_n).join("")).finally(()=>o=void 0)}var re=require("node:fs");var It=4e3,Nn=1500;async function Pt(e,t,r){let n="the cluster waits for its data nodes";if(!await e.isServing(It))return"the node has no master";if((0,re.existsSync)(t))return await P(e.sql(Nn)).catch(()=>!1)?n:void 0;let s=e.sql(It);if(await P(s))return n;if(await M(s,i=>i===r),(await j(s)).recovering)return"shards are recovering";(0,re.writeFileSync)(t,"")}var Bt=require("node:fs"),Ut=require("node:timers/promises");var vt=require("node:crypto");var Mt={ciphers:"ECDHE-PSK-CHACHA20-POLY1305",minVersion:"TLSv1.2",maxVersion:"TLSv1.2"},$t=e=>(0,vt.createHmac)("sha256",e).update("crate-control").digest();var ne=3;var kt=(e,t)=>Number(e.elected)-Number(t.elected)||t.name.localeCompare(e.name,"en",{numeric:!0});var Dt="id = (SELECT master_node FROM sys.cluster) AS elected";async function Cn(e,t){return(await e(`SELECT name, roles, ${Dt} FROM sys.nodes`).catch(n=>{if(!Y(n))throw n;return e(`SELECT name, ${Dt} FROM sys.nodes`)})).filter(({name:n,elected:s,roles:i})=>s||(i?.includes("master_eligible")??t.includes(n)))}async function Ft(e,t,r,n){if(r.length===0)return;if(r.includes(t))return r.length>=ne&&n.
    filter(a=>r.includes(a)).length<ne?"it is needed for the quorum":void 0;let s=await Cn(e,r),i=s.filter(o=>!r.includes(o.name)).sort(kt);if(i.some(o=>o.name===t))return s.length-i.length<Math.min(ne,r.length)?"it has a vote, and too few of the new master-eligible nodes have joined":i[0].name===t?void 0:`it has a vote, and ${i[0].name} gives up its own first`}var Ln=1e4,In=500,qt=5e3,Ht=3e4;function Gt(e){let t=r=>(0,Bt.readFileSync)(`${e}/${r}`,"utf8");return{dataNodes:Number(t(le.dataNodes)),masters:t(le.initialMasters).split(",").filter(Boolean),get rebuildDelay(){return Number(t(qe.rebuildDelay))}}}async function Te(e,t){let[r]=await e(`SELECT count(*) AS shards, count(*) FILTER (WHERE copies > 1 AND active = 1) AS "onlyCopies" FROM (
           SELECT count(*) AS copies, count(*) FILTER (WHERE ${W}) AS active
           FROM sys.allocations GROUP BY table_schema, table_name, partition_ident, shard_id HAVING ${se}
         ) AS shards`,[t]);return r}async function Pn(e,t,r){return(await e(`SELECT shard_id FROM sys.allocations WHERE ${W} GROUP BY table_schema, table_name, partition_ident, shard_id
           HAVING ${se} AND array_difference(array_agg(node_id), ?::TEXT[]) = [] LIMIT 1`,[t,r])).length>0}async function Kt(e,t,r){let[n,s,i]=[await N(e),await Ie(e),await ce(e)],o=i.filter(({since:c})=>Math.abs(c-r)<Ht).map(({node:c})=>c),a=c=>c!==t&&!o.includes(c)&&!s.includes(c);return{nodes:n,stopping:o,isExcluded:s.includes(t),isFullStop:o.some(c=>c!==t)&&!n.some(c=>a(c.name))}}var Yt=e=>`it is \
    being drained, and has ${e} shard(s) left`;async function vn(e,t,{dataNodes:r,masters:n},s){let i=await N(e),o=i.find(E=>E.name===t);if(!o)return;let a=i.map(E=>E.name),c=await Ft(e,t,n,a);if(c)return c;let u=await ce(e),l=u.find(({node:E,since:A})=>E!==t&&s-A>qt&&i.some(O=>O.name===E));if(l)return`${l.node} is about to stop, or has only just returned`;let{shards:f,onlyCopies:m}=await Te(e,o.id);if(f===
    0)return;let p=i.filter(E=>!E.name.startsWith("master-")).length,S=p<r;if(S&&p===1)return"it is the last data node";if(m>0){let{recovering:E,delayed:A}=await j(e),O=u.some(({since:D})=>Date.now()-D>qt);if(S||E||A||O)return`it has the only started copy of ${m} replicated shard(s)`}let{isExcluded:b,isFullStop:R}=await Kt(e,t,s);return b&&!R?Yt(f):void 0}async function Mn(e,t,{dataNodes:r,rebuildDelay:n}){
    if(!n||r<2)return;let s=(await N(e)).find(i=>i.name===t);s&&(await Te(e,s.id)).shards>0&&await $e(e,t,n)}async function $n(e,t,{dataNodes:r},n){if(r<2)return;let{nodes:s,stopping:i,isExcluded:o,isFullStop:a}=await Kt(e,t,n),c=s.find(f=>f.name===t);if(!c||a)return;let{shards:u}=await Te(e,c.id);if(u===0)return;if(o)return await M(e,f=>f===t),Yt(u);let l=s.filter(f=>!i.includes(t)||i.includes(f.name)).
    map(({id:f})=>f);return Date.now()<n+Ht&&await Pn(e,c.id,l)?"it has the last copy of a shard, and waits to learn whether a commit has removed it":void 0}async function Wt(e,t,r,n){let s=Date.now(),i=s,o,a=!1;for(;!n()&&Date.now()-i<Ln;await(0,Ut.setTimeout)(In))try{if(!await Le(e))continue;let c=a?void 0:await vn(e,t,r(),s);if(!c&&!a&&([a,s]=[!0,Date.now()],await Mn(e,t,r()).catch(u=>g.warn(`Canno\
    t pause the rebuilding of shards: ${T(u)}`))),c??=await $n(e,t,r(),s),!c)break;c!==o&&g.info(`Holding the stop of ${t}: ${c}.`),[o,i]=[c,Date.now()]}catch(c){if(c.code==="ECONNREFUSED")break}g.info(`Letting ${t} stop.`)}var kn=22;function Dn(e,t){let{createServer:r}=require("node:tls");return r({...Mt,pskCallback:()=>$t(e())},t).on("tlsClientError",({code:s},i)=>{g.warn(`A TLS handshake has failed, as with a wrong token: ${s}`),i.destroy()})}function jt(e,t){let[r]=e.listeners("connection"),n=r.bind(e),s;e.removeAllListeners("connection").on("connection",i=>{let o=()=>{i.destroy()};i.setTimeout(e.headersTimeout).
    on("timeout",o).on("end",o).on("error",o),i.once("data",a=>{if(i.setTimeout(0).off("timeout",o).off("end",o).pause().unshift(a),a[0]!==kn)return n(i),void i.resume();i.allowHalfOpen=!1,(s??=Dn(t,n)).emit("connection",i)})})}var zt=require("node:crypto"),Jt=require("node:fs"),Fn=1e3;function Vt(e){try{return e?(0,Jt.readFileSync)(e,"utf8").trim():""}catch{return""}}function Xt(e){let t=Buffer.from(Vt(e.BOOTSTRAP_TOKEN_FILE)||(e.BOOTSTRAP_TOKEN??"").trim());if(t.length===0)throw new Error("The token is empty, which would let anyone in. Set BOOTSTRAP_TOKEN or BOOTSTRAP_TOKEN_FILE.");return setInterval(()=>{let r=Vt(e.BOOTSTRAP_TOKEN_FILE);
    r&&(t=Buffer.from(r))},Fn).unref(),()=>t}function Zt(e,t){let r=Buffer.from(typeof e=="string"?e:"","latin1"),n=r.length===t.length;return(0,zt.timingSafeEqual)(n?r:t,t)&&n}var xe={status:"ok"},rr=5e3,qn=1e4;function Bn(e,t,r){let n="starting",s=(a,c)=>Zt(a.headers.token,e())?lt(t,a,c):(g.warn(`exec: wrong or missing token from ${a.socket.remoteAddress}`),w(c,401,{detail:"Invalid or missing token"})),i=async(a,c)=>{let u=await Pt(t,`${ke}/${De}`,r).catch(l=>`CrateDB does not answer: ${T(l)}`);u!==n&&g.info(u?`Not ready: ${u}.`:"Ready."),n=u,w(c,u?503:200,u?{detail:u}:
    xe)},o=async(a,c)=>/^(::ffff:)?127\.0\.0\.1$/.test(a.socket.remoteAddress??"")?(await Wt(t.sql(rr),r,()=>Gt(Fe),()=>c.destroyed),w(c,200,xe)):w(c,403,{detail:"Only the pod itself may ask"});return new Map([["POST /exec",s],["GET /health",(a,c)=>w(c,200,xe)],["GET /ready",i],["GET /stop-check",o]])}function Un(e,t){let r=Lt(e,t),n=async(s,i)=>{let o=await r();i.writeHead(200,{"content-type":Ct}).end(
    o)};return new Map([["GET /metrics",n]])}function Qt(e,t,r){let n=(0,er.createServer)((s,i)=>{s.setEncoding("latin1").on("data",()=>{});let o=s.url?.split("?")[0],a=t.get(`${s.method} ${o}`);if(a)return void a(s,i);let c=t.has(`GET ${o}`)||t.has(`POST ${o}`);return w(i,c?405:404,{detail:c?"Method not allowed":"Not found"})});return n.listen(e,()=>g.info(`${r} on port ${n.address().port}.`))}async function Hn(e){
    for(;;)await(0,tr.setTimeout)(qn),await M(e.sql(rr)).catch(t=>g.debug(`Cannot look for absent nodes: ${T(t)}`))}function nr(e){let t=new Z(e),r=`${e.NODE_PREFIX}${e.POD_NAME?.split("-").at(-1)}`,n=Xt(e);jt(Qt(Number(e.CONTROL_PORT??z.control),Bn(n,t,r),"Listening"),n),e.POD_NAME&&Hn(t),e.METRICS_PORT&&Qt(Number(e.METRICS_PORT),Un(t,r),"Serving metrics")}async function Gn([e,...t]){if(e===void 0)return nr(process.env);let{runTask:r}=await import("./tasks.mjs");process.exit(await r(e,...t))}process.on("SIGTERM",()=>process.exit(process.argv.length>2?143:0));Gn(process.argv.slice(2)).catch(e=>{g.error(T(e)),e.code==="ERR_MODULE_NOT_FOUND"&&g.error("The code in this pod is incomplete, or from two releases. Apply all manifests of one render."),process.
    exit(1)});
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-file-large
  namespace: data
data:
  cluster.yaml: |
    metadata:
      name: large
    spec:
      backups:
        aws:
          bucket: backups
      cluster:
        allowedCIDRs:
          - "203.0.113.0/24"
        exposure: traefik
        externalDNS: large.example.com
        jwt:
          issuer: https://login.example.com/jwks
        name: production
        restoreSnapshot:
          snapshot: latest
        settings:
          http.cors.enabled: "true"
          stats.jobs_log_size: "20000"
        ssl:
          certManager:
            issuerRef:
              name: ca
          nodeToNode: true
        version: "6.4.1"
      monitoring:
        podMonitor: true
      nodes:
        data:
          - drain: 1
            name: hot
            podTemplate:
              spec:
                priorityClassName: database
            replicas: 4
            resources:
              disk:
                count: 2
                growTo: "1Ti"
                size: "512Gi"
                storageClass: gp3
              limits:
                cpu: "4"
                memory: "16Gi"
            zone: a
          - hold: true
            name: cold
            replicas: 2
            zone: b
        master:
          replicas: 3
      platform: aws
      sidecar:
        image: registry.example.com/crate-control:0.3.0
      users:
        - grants:
            - privileges:
                - DQL
                - DML
              schema: doc
          name: app
          password:
            secretKeyRef:
              key: password
              name: app
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-large
  namespace: data
spec:
  ingress:
    - ports:
        - port: 4200
          protocol: TCP
        - port: 5432
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: large
      ports:
        - port: 4300
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: task
              app.kubernetes.io/name: large
      ports:
        - port: 5050
          protocol: TCP
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: data
      ports:
        - port: 7071
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: large
  policyTypes:
    - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-large
  namespace: data
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: large
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-discovery-large
  namespace: data
spec:
  clusterIP: None
  ports:
    - name: cluster
      port: 4300
      protocol: TCP
      targetPort: 4300
    - name: http
      port: 4200
      protocol: TCP
      targetPort: 4200
    - name: psql
      port: 5432
      protocol: TCP
      targetPort: 5432
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/name: large
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-control-large
  namespace: data
spec:
  clusterIP: None
  ports:
    - name: control
      port: 5050
      protocol: TCP
      targetPort: 5050
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/name: large
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-large
  namespace: data
spec:
  ports:
    - name: http
      port: 4200
      protocol: TCP
      targetPort: 4200
    - name: psql
      port: 5432
      protocol: TCP
      targetPort: 5432
  selector:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/name: large
    cloud.crate.io/node-data: "true"
  type: ClusterIP
---
apiVersion: traefik.io/v1alpha1
kind: MiddlewareTCP
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: cratedb-allow-large
  namespace: data
spec:
  ipAllowList:
    sourceRange:
      - "203.0.113.0/24"
---
apiVersion: traefik.io/v1alpha1
kind: IngressRouteTCP
metadata:
  annotations:
    external-dns.alpha.kubernetes.io/hostname: large.example.com
    external-dns.kubernetes.io/hostname: large.example.com
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-http-large
  namespace: data
spec:
  entryPoints:
    - web-4200
  routes:
    - match: "HostSNI(`large.example.com`)"
      middlewares:
        - name: cratedb-allow-large
      services:
        - name: crate-large
          port: 4200
  tls:
    passthrough: true
---
apiVersion: traefik.io/v1alpha1
kind: IngressRouteTCP
metadata:
  annotations:
    external-dns.alpha.kubernetes.io/hostname: large.example.com
    external-dns.kubernetes.io/hostname: large.example.com
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-pg-large
  namespace: data
spec:
  entryPoints:
    - postgres
  routes:
    - match: "HostSNI(`large.example.com`)"
      middlewares:
        - name: cratedb-allow-large
      services:
        - name: crate-large
          port: 5432
  tls:
    passthrough: true
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-converge-large-159f0560d6
  namespace: data
spec:
  backoffLimit: 10
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions:
          - status: "True"
            type: DisruptionTarget
      - action: FailJob
        onExitCodes:
          containerName: task
          operator: In
          values:
            - 2
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
        config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
        sidecar.istio.io/nativeSidecar: "true"
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: large
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - converge
            - crate-tasks-large
            - "8e22e9a60d"
          command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=64"
            - /opt/crate-control/crate-control.js
          image: registry.example.com/crate-control:0.3.0
          name: task
          resources:
            limits:
              memory: "128Mi"
            requests:
              cpu: "25m"
              memory: "64Mi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
      enableServiceLinks: false
      restartPolicy: Never
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: crate-tasks-large
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-rollout-large-a63f06eb9d
  namespace: data
spec:
  backoffLimit: 10
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions:
          - status: "True"
            type: DisruptionTarget
      - action: FailJob
        onExitCodes:
          containerName: task
          operator: In
          values:
            - 2
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
        config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
        sidecar.istio.io/nativeSidecar: "true"
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: large
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - rollout
            - crate-tasks-large
            - "8e22e9a60d"
          command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=64"
            - /opt/crate-control/crate-control.js
          image: registry.example.com/crate-control:0.3.0
          name: task
          resources:
            limits:
              memory: "128Mi"
            requests:
              cpu: "25m"
              memory: "64Mi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
      enableServiceLinks: false
      restartPolicy: Never
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: crate-rollout-large
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-converge-large
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: large
        app.kubernetes.io/part-of: cratedb
    spec:
      backoffLimit: 10
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - status: "True"
                type: DisruptionTarget
          - action: FailJob
            onExitCodes:
              containerName: task
              operator: In
              values:
                - 2
      template:
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
            sidecar.istio.io/nativeSidecar: "true"
          labels:
            app.kubernetes.io/component: task
            app.kubernetes.io/managed-by: cdk8s-cratedb
            app.kubernetes.io/name: large
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - converge
                - crate-tasks-large
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              image: registry.example.com/crate-control:0.3.0
              name: task
              resources:
                limits:
                  memory: "128Mi"
                requests:
                  cpu: "25m"
                  memory: "64Mi"
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1000
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-tasks-large
  schedule: "*/15 * * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-rollout-large
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: large
        app.kubernetes.io/part-of: cratedb
    spec:
      backoffLimit: 10
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - status: "True"
                type: DisruptionTarget
          - action: FailJob
            onExitCodes:
              containerName: task
              operator: In
              values:
                - 2
      template:
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
            sidecar.istio.io/nativeSidecar: "true"
          labels:
            app.kubernetes.io/component: task
            app.kubernetes.io/managed-by: cdk8s-cratedb
            app.kubernetes.io/name: large
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - rollout
                - crate-tasks-large
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              image: registry.example.com/crate-control:0.3.0
              name: task
              resources:
                limits:
                  memory: "128Mi"
                requests:
                  cpu: "25m"
                  memory: "64Mi"
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1000
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-rollout-large
  schedule: "*/15 * * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-backup-large
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: large
        app.kubernetes.io/part-of: cratedb
    spec:
      backoffLimit: 10
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions:
              - status: "True"
                type: DisruptionTarget
          - action: FailJob
            onExitCodes:
              containerName: task
              operator: In
              values:
                - 2
      template:
        metadata:
          annotations:
            cluster-autoscaler.kubernetes.io/safe-to-evict: "true"
            config.alpha.linkerd.io/proxy-enable-native-sidecar: "true"
            sidecar.istio.io/nativeSidecar: "true"
          labels:
            app.kubernetes.io/component: task
            app.kubernetes.io/managed-by: cdk8s-cratedb
            app.kubernetes.io/name: large
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - backup
                - crate-tasks-large
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              env:
                - name: JOB_NAME
                  valueFrom:
                    fieldRef:
                      apiVersion: v1
                      fieldPath: "metadata.labels['job-name']"
              image: registry.example.com/crate-control:0.3.0
              name: task
              resources:
                limits:
                  memory: "128Mi"
                requests:
                  cpu: "25m"
                  memory: "64Mi"
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              terminationMessagePolicy: FallbackToLogsOnError
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1000
            runAsNonRoot: true
            runAsUser: 1000
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: crate-tasks-large
  schedule: "0 2 * * *"
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/master-eligible: "true"
    cloud.crate.io/replicas: "3"
    cloud.crate.io/rollout: supervised
    cloud.crate.io/rollout-hash: "70c6110a14"
    cloud.crate.io/template-hash: "8057ea32f4"
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "false"
    cloud.crate.io/node-name: master
    cloud.crate.io/prune: large
  name: crate-master-large
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: large
      cloud.crate.io/node-name: master
  serviceName: cratedb
  template:
    metadata:
      annotations:
        cloud.crate.io/control-tls: "true"
        cloud.crate.io/crate-yml: |
          auth.host_based.config.0-cdk8s_sql.method: "JWT"
          auth.host_based.config.0-cdk8s_sql.protocol: "http"
          auth.host_based.config.0-cdk8s_sql.user: "cdk8s_sql"
          auth.host_based.config.0-crate.method: "JWT"
          auth.host_based.config.0-crate.protocol: "http"
          auth.host_based.config.0-crate.user: "crate"
          auth.host_based.config.0-system.method: "JWT"
          auth.host_based.config.0-system.protocol: "http"
          auth.host_based.config.0-system.user: "system"
          auth.host_based.config.0.address: "127.0.0.1"
          auth.host_based.config.0.method: "trust"
          auth.host_based.config.0.protocol: "http"
          auth.host_based.config.0.user: "crate"
          auth.host_based.config.97.method: "cert"
          auth.host_based.config.97.protocol: "transport"
          auth.host_based.config.97.ssl: "on"
          auth.host_based.config.98.method: "jwt"
          auth.host_based.config.98.protocol: "http"
          auth.host_based.config.98.ssl: "on"
          auth.host_based.config.99.method: "password"
          auth.host_based.config.99.ssl: "on"
          auth.host_based.enabled: "true"
          auth.host_based.jwt.aud: "large"
          auth.host_based.jwt.iss: "https://login.example.com/jwks"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "production"
          cluster.routing.allocation.awareness.attributes: "zone"
          discovery.seed_hosts: "crate-discovery-large.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
          http.cors.enabled: "true"
          http.port: "4200"
          monitor.fs.health.refresh_interval: "1s"
          network.host: "0.0.0.0"
          network.publish_host: "${POD_IP}"
          node.attr.node_name: "master"
          node.data: "false"
          node.master: "true"
          node.name: "${CRATE_NODE_NAME}"
          node.store.allow_mmap: "${CRATE_ALLOW_MMAP}"
          path.data: "/data/data0"
          path.logs: "/tmp/logs"
          psql.port: "5432"
          ssl.http.enabled: "true"
          ssl.keystore_filepath: "/var/lib/crate/ssl/keystore"
          ssl.keystore_key_password: "${KEYSTORE_KEY_PASSWORD}"
          ssl.keystore_password: "${KEYSTORE_PASSWORD}"
          ssl.psql.enabled: "true"
          ssl.resource_poll_interval: "10s"
          ssl.transport.mode: "on"
          ssl.truststore_filepath: "/var/lib/crate/ssl/truststore"
          ssl.truststore_password: "${KEYSTORE_PASSWORD}"
          stats.jobs_log_filter: "CASE WHEN username <> 'crate' THEN true WHEN stmt = 'SELECT description FROM sys.cluster_health' THEN false WHEN error IS NOT NULL OR stmt LIKE '%/* cdk8s:sql:%' THEN true ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END"
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: large
        app.kubernetes.io/part-of: cratedb
        cloud.crate.io/node-data: "false"
        cloud.crate.io/node-name: master
        istio.io/dataplane-mode: none
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-name: master
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-name: master
                topologyKey: topology.kubernetes.io/zone
              weight: 100
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/sh
            - "-c"
            - |
              set -eu
              rm -f /run/crate/recovered
              rm -rf /data/data0/nodes/0/.es_temp_file
              [ -d /data/data0/nodes/0/_state ] || for state in /data/data0/nodes/0/_state /data/data0/*/nodes/0/_state /data/data0/*/*/nodes/0/_state /data/data0/*/*/*/nodes/0/_state /data/data0/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/*/nodes/0/_state; do
                if [ -d "$state" ]; then
                  echo "Wrong data path: /data/data0 holds no data, but ${state%/nodes/0/_state} does. Set adopt.dataPath to that folder, relative to /data/data0." >&2
                  exit 1
                fi
              done
              line=6.4
              reaches() { [ "$(printf '%s\n' "$1" $line | sort -V | head -n 1)" = $line ]; }
              id=$(LC_ALL=C grep -saoh 'node_version.[0-9]\{7,8\}' /data/data0/nodes/0/_state/segments_* | cut -b 14- | sort -n | tail -n 1)
              if [ -n "$id" ]; then seen=$((id / 1000000 - 3)).$((id / 10000 % 100))
              elif [ -n "${CRATE_CLUSTER_ID:-}" ]; then seen=
              else seen=$line; fi
              trap 'exit 143' TERM
              until reaches "$seen" || reaches "${CRATE_APPROVED_LINE:-}" || reaches "$(grep -sh . /etc/crate/topology/CRATE_APPROVED_LINE)" || reaches "$(grep -sh . /etc/crate/state/CRATE_APPROVED_LINE)"; do
                [ -n "${told:-}" ] || echo "Waiting for the upgrade to be approved: this is CrateDB $line, and the disk is ${seen:+of }${seen:-blank}. cdk8s-cratedb status says more."
                told=yes
                sleep 1
              done
              trap - TERM
              export CRATE_ALLOW_MMAP=false
              if [ "$(cat /proc/sys/vm/max_map_count)" -ge 262144 ]; then CRATE_ALLOW_MMAP=true; fi
              export CRATE_NODE_NAME="master-${POD_NAME##*-}"
              exec /crate/bin/crate
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
            - name: POD_IP
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: status.podIP
            - name: CRATE_HEAP_SIZE
              value: "1024m"
            - name: CRATE_JAVA_OPTS
              value: "-Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError"
            - name: CRATE_DISABLE_GC_LOGGING
              value: "true"
            - name: LANG
              value: C.UTF-8
            - name: KEYSTORE_PASSWORD
              value: not-a-secret
            - name: KEYSTORE_KEY_PASSWORD
              value: not-a-secret
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-large
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-large
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-large
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-large
          image: docker.io/library/crate:6.4.1
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    pause=$(cat /etc/crate/topology/CRATE_STOP_PAUSE) || pause=4
                    early=$((pause - 4))
                    sleep $early
                    curl --silent --insecure --noproxy '*' --retry 10 --retry-connrefused --retry-delay 1 --retry-max-time 10 --max-time $((580 - early)) http://127.0.0.1:5050/stop-check
                    sleep 4
                    for try in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do
                      grep -qs ':10CC [0-9A-F:]* 01 ' /proc/net/tcp /proc/net/tcp6 || break
                      mkdir -p /data/data0/nodes/0/.es_temp_file/leaving
                      sleep 0.5
                    done
                    rm -rf /data/data0/nodes/0/.es_temp_file
          name: crate
          ports:
            - containerPort: 4200
              name: http
              protocol: TCP
            - containerPort: 5432
              name: postgres
              protocol: TCP
            - containerPort: 4300
              name: transport
              protocol: TCP
          readinessProbe:
            failureThreshold: 5
            httpGet:
              path: /ready
              port: 5050
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            limits:
              memory: "2Gi"
            requests:
              cpu: "500m"
              memory: "2Gi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /data/data0
              name: data0
            - mountPath: /crate/config/crate.yml
              name: crate-config
              readOnly: true
              subPath: crate.yml
            - mountPath: /tmp
              name: crate-tmp
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /var/lib/crate/ssl
              name: keystore
              readOnly: true
          workingDir: /tmp
      enableServiceLinks: false
      initContainers:
        - command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=48"
            - /opt/crate-control/crate-control.js
          env:
            - name: BOOTSTRAP_TOKEN
              valueFrom:
                secretKeyRef:
                  key: token
                  name: crate-control-large
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: "https://127.0.0.1:4200/_sql"
            - name: METRICS_PORT
              value: "7071"
            - name: NODE_PREFIX
              value: master-
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
          image: registry.example.com/crate-control:0.3.0
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /health
              port: 5050
            periodSeconds: 10
            timeoutSeconds: 5
          name: crate-control
          ports:
            - containerPort: 5050
              name: control
              protocol: TCP
            - containerPort: 7071
              name: metrics
              protocol: TCP
          resources:
            limits:
              memory: "96Mi"
            requests:
              cpu: "25m"
              memory: "48Mi"
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /etc/crate/token
              name: crate-token
              readOnly: true
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: large
              cloud.crate.io/node-name: master
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
      volumes:
        - downwardAPI:
            items:
              - fieldRef:
                  apiVersion: v1
                  fieldPath: "metadata.annotations['cloud.crate.io/crate-yml']"
                path: crate.yml
          name: crate-config
        - emptyDir: {}
          name: crate-tmp
        - configMap:
            name: crate-topology-large
          name: crate-topology
        - configMap:
            name: crate-state-large
            optional: true
          name: crate-state
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-large
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
              - key: truststore.p12
                path: truststore
            secretName: crate-tls-large.copy
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: IgnoreExtraneous
          argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
          kustomize.toolkit.fluxcd.io/prune: disabled
        name: data0
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: "8Gi"
        volumeMode: Filesystem
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/drain: "1"
    cloud.crate.io/grow-to: "1Ti"
    cloud.crate.io/master-eligible: "false"
    cloud.crate.io/replicas: "4"
    cloud.crate.io/rollout: supervised
    cloud.crate.io/rollout-hash: "67bb57267b"
    cloud.crate.io/template-hash: d6067b669b
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: hot
    cloud.crate.io/prune: large
  name: crate-data-hot-large
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 4
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: large
      cloud.crate.io/node-name: hot
  serviceName: cratedb
  template:
    metadata:
      annotations:
        cloud.crate.io/control-tls: "true"
        cloud.crate.io/crate-yml: |
          auth.host_based.config.0-cdk8s_sql.method: "JWT"
          auth.host_based.config.0-cdk8s_sql.protocol: "http"
          auth.host_based.config.0-cdk8s_sql.user: "cdk8s_sql"
          auth.host_based.config.0-crate.method: "JWT"
          auth.host_based.config.0-crate.protocol: "http"
          auth.host_based.config.0-crate.user: "crate"
          auth.host_based.config.0-system.method: "JWT"
          auth.host_based.config.0-system.protocol: "http"
          auth.host_based.config.0-system.user: "system"
          auth.host_based.config.0.address: "127.0.0.1"
          auth.host_based.config.0.method: "trust"
          auth.host_based.config.0.protocol: "http"
          auth.host_based.config.0.user: "crate"
          auth.host_based.config.97.method: "cert"
          auth.host_based.config.97.protocol: "transport"
          auth.host_based.config.97.ssl: "on"
          auth.host_based.config.98.method: "jwt"
          auth.host_based.config.98.protocol: "http"
          auth.host_based.config.98.ssl: "on"
          auth.host_based.config.99.method: "password"
          auth.host_based.config.99.ssl: "on"
          auth.host_based.enabled: "true"
          auth.host_based.jwt.aud: "large"
          auth.host_based.jwt.iss: "https://login.example.com/jwks"
          blobs.path: "/data/data0/blobs,/data/data1/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "production"
          cluster.routing.allocation.awareness.attributes: "zone"
          discovery.seed_hosts: "crate-discovery-large.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
          http.cors.enabled: "true"
          http.port: "4200"
          monitor.fs.health.refresh_interval: "1s"
          network.host: "0.0.0.0"
          network.publish_host: "${POD_IP}"
          node.attr.host: "${CRATE_POD_HOST}"
          node.attr.node_name: "hot"
          node.attr.zone: "a"
          node.data: "true"
          node.master: "false"
          node.name: "${CRATE_NODE_NAME}"
          node.store.allow_mmap: "${CRATE_ALLOW_MMAP}"
          path.data: "/data/data0,/data/data1"
          path.logs: "/tmp/logs"
          psql.port: "5432"
          ssl.http.enabled: "true"
          ssl.keystore_filepath: "/var/lib/crate/ssl/keystore"
          ssl.keystore_key_password: "${KEYSTORE_KEY_PASSWORD}"
          ssl.keystore_password: "${KEYSTORE_PASSWORD}"
          ssl.psql.enabled: "true"
          ssl.resource_poll_interval: "10s"
          ssl.transport.mode: "on"
          ssl.truststore_filepath: "/var/lib/crate/ssl/truststore"
          ssl.truststore_password: "${KEYSTORE_PASSWORD}"
          stats.jobs_log_filter: "CASE WHEN username <> 'crate' THEN true WHEN stmt = 'SELECT description FROM sys.cluster_health' THEN false WHEN error IS NOT NULL OR stmt LIKE '%/* cdk8s:sql:%' THEN true ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END"
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: large
        app.kubernetes.io/part-of: cratedb
        cloud.crate.io/node-data: "true"
        cloud.crate.io/node-name: hot
        istio.io/dataplane-mode: none
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-name: hot
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-name: hot
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-data: "true"
                topologyKey: topology.kubernetes.io/zone
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/sh
            - "-c"
            - |
              set -eu
              rm -f /run/crate/recovered
              rm -rf /data/data0/nodes/0/.es_temp_file
              [ -d /data/data0/nodes/0/_state ] || for state in /data/data0/nodes/0/_state /data/data0/*/nodes/0/_state /data/data0/*/*/nodes/0/_state /data/data0/*/*/*/nodes/0/_state /data/data0/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/*/nodes/0/_state; do
                if [ -d "$state" ]; then
                  echo "Wrong data path: /data/data0 holds no data, but ${state%/nodes/0/_state} does. Set adopt.dataPath to that folder, relative to /data/data0." >&2
                  exit 1
                fi
              done
              line=6.4
              reaches() { [ "$(printf '%s\n' "$1" $line | sort -V | head -n 1)" = $line ]; }
              id=$(LC_ALL=C grep -saoh 'node_version.[0-9]\{7,8\}' /data/data0/nodes/0/_state/segments_* | cut -b 14- | sort -n | tail -n 1)
              if [ -n "$id" ]; then seen=$((id / 1000000 - 3)).$((id / 10000 % 100))
              elif [ -n "${CRATE_CLUSTER_ID:-}" ]; then seen=
              else seen=$line; fi
              trap 'exit 143' TERM
              until reaches "$seen" || reaches "${CRATE_APPROVED_LINE:-}" || reaches "$(grep -sh . /etc/crate/topology/CRATE_APPROVED_LINE)" || reaches "$(grep -sh . /etc/crate/state/CRATE_APPROVED_LINE)"; do
                [ -n "${told:-}" ] || echo "Waiting for the upgrade to be approved: this is CrateDB $line, and the disk is ${seen:+of }${seen:-blank}. cdk8s-cratedb status says more."
                told=yes
                sleep 1
              done
              trap - TERM
              export CRATE_ALLOW_MMAP=false
              if [ "$(cat /proc/sys/vm/max_map_count)" -ge 262144 ]; then CRATE_ALLOW_MMAP=true; fi
              export CRATE_NODE_NAME="data-hot-${POD_NAME##*-}"
              exec /crate/bin/crate
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
            - name: POD_IP
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: status.podIP
            - name: CRATE_POD_HOST
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: spec.nodeName
            - name: CRATE_HEAP_SIZE
              value: "8192m"
            - name: CRATE_JAVA_OPTS
              value: "-Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError"
            - name: CRATE_DISABLE_GC_LOGGING
              value: "true"
            - name: LANG
              value: C.UTF-8
            - name: KEYSTORE_PASSWORD
              value: not-a-secret
            - name: KEYSTORE_KEY_PASSWORD
              value: not-a-secret
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-large
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-large
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-large
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-large
          image: docker.io/library/crate:6.4.1
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    pause=$(cat /etc/crate/topology/CRATE_STOP_PAUSE) || pause=4
                    early=$((pause - 4))
                    sleep $early
                    curl --silent --insecure --noproxy '*' --retry 10 --retry-connrefused --retry-delay 1 --retry-max-time 10 --max-time $((580 - early)) http://127.0.0.1:5050/stop-check
                    sleep 4
                    for try in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do
                      grep -qs ':10CC [0-9A-F:]* 01 ' /proc/net/tcp /proc/net/tcp6 || break
                      mkdir -p /data/data0/nodes/0/.es_temp_file/leaving
                      sleep 0.5
                    done
                    rm -rf /data/data0/nodes/0/.es_temp_file
          name: crate
          ports:
            - containerPort: 4200
              name: http
              protocol: TCP
            - containerPort: 5432
              name: postgres
              protocol: TCP
            - containerPort: 4300
              name: transport
              protocol: TCP
          readinessProbe:
            failureThreshold: 5
            httpGet:
              path: /ready
              port: 5050
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            limits:
              cpu: "4"
              memory: "16Gi"
            requests:
              cpu: "4"
              memory: "16Gi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /data/data0
              name: data0
            - mountPath: /data/data1
              name: data1
            - mountPath: /crate/config/crate.yml
              name: crate-config
              readOnly: true
              subPath: crate.yml
            - mountPath: /tmp
              name: crate-tmp
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /var/lib/crate/ssl
              name: keystore
              readOnly: true
          workingDir: /tmp
      enableServiceLinks: false
      initContainers:
        - command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=48"
            - /opt/crate-control/crate-control.js
          env:
            - name: BOOTSTRAP_TOKEN
              valueFrom:
                secretKeyRef:
                  key: token
                  name: crate-control-large
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: "https://127.0.0.1:4200/_sql"
            - name: METRICS_PORT
              value: "7071"
            - name: NODE_PREFIX
              value: data-hot-
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
          image: registry.example.com/crate-control:0.3.0
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /health
              port: 5050
            periodSeconds: 10
            timeoutSeconds: 5
          name: crate-control
          ports:
            - containerPort: 5050
              name: control
              protocol: TCP
            - containerPort: 7071
              name: metrics
              protocol: TCP
          resources:
            limits:
              memory: "96Mi"
            requests:
              cpu: "25m"
              memory: "48Mi"
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /etc/crate/token
              name: crate-token
              readOnly: true
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
      nodeSelector:
        topology.kubernetes.io/zone: a
      priorityClassName: database
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: large
              cloud.crate.io/node-name: hot
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
      volumes:
        - downwardAPI:
            items:
              - fieldRef:
                  apiVersion: v1
                  fieldPath: "metadata.annotations['cloud.crate.io/crate-yml']"
                path: crate.yml
          name: crate-config
        - emptyDir: {}
          name: crate-tmp
        - configMap:
            name: crate-topology-large
          name: crate-topology
        - configMap:
            name: crate-state-large
            optional: true
          name: crate-state
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-large
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
              - key: truststore.p12
                path: truststore
            secretName: crate-tls-large.copy
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: IgnoreExtraneous
          argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
          kustomize.toolkit.fluxcd.io/prune: disabled
        name: data0
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: "512Gi"
        storageClassName: gp3
        volumeMode: Filesystem
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: IgnoreExtraneous
          argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
          kustomize.toolkit.fluxcd.io/prune: disabled
        name: data1
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: "512Gi"
        storageClassName: gp3
        volumeMode: Filesystem
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/hold: "true"
    cloud.crate.io/master-eligible: "false"
    cloud.crate.io/replicas: "2"
    cloud.crate.io/rollout: supervised
    cloud.crate.io/rollout-hash: c857d9c4dd
    cloud.crate.io/template-hash: "949fdfdbda"
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: cold
    cloud.crate.io/prune: large
  name: crate-data-cold-large
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: large
      cloud.crate.io/node-name: cold
  serviceName: cratedb
  template:
    metadata:
      annotations:
        cloud.crate.io/control-tls: "true"
        cloud.crate.io/crate-yml: |
          auth.host_based.config.0-cdk8s_sql.method: "JWT"
          auth.host_based.config.0-cdk8s_sql.protocol: "http"
          auth.host_based.config.0-cdk8s_sql.user: "cdk8s_sql"
          auth.host_based.config.0-crate.method: "JWT"
          auth.host_based.config.0-crate.protocol: "http"
          auth.host_based.config.0-crate.user: "crate"
          auth.host_based.config.0-system.method: "JWT"
          auth.host_based.config.0-system.protocol: "http"
          auth.host_based.config.0-system.user: "system"
          auth.host_based.config.0.address: "127.0.0.1"
          auth.host_based.config.0.method: "trust"
          auth.host_based.config.0.protocol: "http"
          auth.host_based.config.0.user: "crate"
          auth.host_based.config.97.method: "cert"
          auth.host_based.config.97.protocol: "transport"
          auth.host_based.config.97.ssl: "on"
          auth.host_based.config.98.method: "jwt"
          auth.host_based.config.98.protocol: "http"
          auth.host_based.config.98.ssl: "on"
          auth.host_based.config.99.method: "password"
          auth.host_based.config.99.ssl: "on"
          auth.host_based.enabled: "true"
          auth.host_based.jwt.aud: "large"
          auth.host_based.jwt.iss: "https://login.example.com/jwks"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "production"
          cluster.routing.allocation.awareness.attributes: "zone"
          discovery.seed_hosts: "crate-discovery-large.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
          http.cors.enabled: "true"
          http.port: "4200"
          monitor.fs.health.refresh_interval: "1s"
          network.host: "0.0.0.0"
          network.publish_host: "${POD_IP}"
          node.attr.host: "${CRATE_POD_HOST}"
          node.attr.node_name: "cold"
          node.attr.zone: "b"
          node.data: "true"
          node.master: "false"
          node.name: "${CRATE_NODE_NAME}"
          node.store.allow_mmap: "${CRATE_ALLOW_MMAP}"
          path.data: "/data/data0"
          path.logs: "/tmp/logs"
          psql.port: "5432"
          ssl.http.enabled: "true"
          ssl.keystore_filepath: "/var/lib/crate/ssl/keystore"
          ssl.keystore_key_password: "${KEYSTORE_KEY_PASSWORD}"
          ssl.keystore_password: "${KEYSTORE_PASSWORD}"
          ssl.psql.enabled: "true"
          ssl.resource_poll_interval: "10s"
          ssl.transport.mode: "on"
          ssl.truststore_filepath: "/var/lib/crate/ssl/truststore"
          ssl.truststore_password: "${KEYSTORE_PASSWORD}"
          stats.jobs_log_filter: "CASE WHEN username <> 'crate' THEN true WHEN stmt = 'SELECT description FROM sys.cluster_health' THEN false WHEN error IS NOT NULL OR stmt LIKE '%/* cdk8s:sql:%' THEN true ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END"
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: large
        app.kubernetes.io/part-of: cratedb
        cloud.crate.io/node-data: "true"
        cloud.crate.io/node-name: cold
        istio.io/dataplane-mode: none
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-name: cold
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-name: cold
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: large
                    cloud.crate.io/node-data: "true"
                topologyKey: topology.kubernetes.io/zone
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/sh
            - "-c"
            - |
              set -eu
              rm -f /run/crate/recovered
              rm -rf /data/data0/nodes/0/.es_temp_file
              [ -d /data/data0/nodes/0/_state ] || for state in /data/data0/nodes/0/_state /data/data0/*/nodes/0/_state /data/data0/*/*/nodes/0/_state /data/data0/*/*/*/nodes/0/_state /data/data0/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/nodes/0/_state /data/data0/*/*/*/*/*/*/nodes/0/_state; do
                if [ -d "$state" ]; then
                  echo "Wrong data path: /data/data0 holds no data, but ${state%/nodes/0/_state} does. Set adopt.dataPath to that folder, relative to /data/data0." >&2
                  exit 1
                fi
              done
              line=6.4
              reaches() { [ "$(printf '%s\n' "$1" $line | sort -V | head -n 1)" = $line ]; }
              id=$(LC_ALL=C grep -saoh 'node_version.[0-9]\{7,8\}' /data/data0/nodes/0/_state/segments_* | cut -b 14- | sort -n | tail -n 1)
              if [ -n "$id" ]; then seen=$((id / 1000000 - 3)).$((id / 10000 % 100))
              elif [ -n "${CRATE_CLUSTER_ID:-}" ]; then seen=
              else seen=$line; fi
              trap 'exit 143' TERM
              until reaches "$seen" || reaches "${CRATE_APPROVED_LINE:-}" || reaches "$(grep -sh . /etc/crate/topology/CRATE_APPROVED_LINE)" || reaches "$(grep -sh . /etc/crate/state/CRATE_APPROVED_LINE)"; do
                [ -n "${told:-}" ] || echo "Waiting for the upgrade to be approved: this is CrateDB $line, and the disk is ${seen:+of }${seen:-blank}. cdk8s-cratedb status says more."
                told=yes
                sleep 1
              done
              trap - TERM
              export CRATE_ALLOW_MMAP=false
              if [ "$(cat /proc/sys/vm/max_map_count)" -ge 262144 ]; then CRATE_ALLOW_MMAP=true; fi
              export CRATE_NODE_NAME="data-cold-${POD_NAME##*-}"
              exec /crate/bin/crate
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
            - name: POD_IP
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: status.podIP
            - name: CRATE_POD_HOST
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: spec.nodeName
            - name: CRATE_HEAP_SIZE
              value: "1024m"
            - name: CRATE_JAVA_OPTS
              value: "-Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError"
            - name: CRATE_DISABLE_GC_LOGGING
              value: "true"
            - name: LANG
              value: C.UTF-8
            - name: KEYSTORE_PASSWORD
              value: not-a-secret
            - name: KEYSTORE_KEY_PASSWORD
              value: not-a-secret
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-large
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-large
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-large
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-large
          image: docker.io/library/crate:6.4.1
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    pause=$(cat /etc/crate/topology/CRATE_STOP_PAUSE) || pause=4
                    early=$((pause - 4))
                    sleep $early
                    curl --silent --insecure --noproxy '*' --retry 10 --retry-connrefused --retry-delay 1 --retry-max-time 10 --max-time $((580 - early)) http://127.0.0.1:5050/stop-check
                    sleep 4
                    for try in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do
                      grep -qs ':10CC [0-9A-F:]* 01 ' /proc/net/tcp /proc/net/tcp6 || break
                      mkdir -p /data/data0/nodes/0/.es_temp_file/leaving
                      sleep 0.5
                    done
                    rm -rf /data/data0/nodes/0/.es_temp_file
          name: crate
          ports:
            - containerPort: 4200
              name: http
              protocol: TCP
            - containerPort: 5432
              name: postgres
              protocol: TCP
            - containerPort: 4300
              name: transport
              protocol: TCP
          readinessProbe:
            failureThreshold: 5
            httpGet:
              path: /ready
              port: 5050
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            limits:
              memory: "2Gi"
            requests:
              cpu: "500m"
              memory: "2Gi"
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /data/data0
              name: data0
            - mountPath: /crate/config/crate.yml
              name: crate-config
              readOnly: true
              subPath: crate.yml
            - mountPath: /tmp
              name: crate-tmp
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /var/lib/crate/ssl
              name: keystore
              readOnly: true
          workingDir: /tmp
      enableServiceLinks: false
      initContainers:
        - command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=48"
            - /opt/crate-control/crate-control.js
          env:
            - name: BOOTSTRAP_TOKEN
              valueFrom:
                secretKeyRef:
                  key: token
                  name: crate-control-large
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: "https://127.0.0.1:4200/_sql"
            - name: METRICS_PORT
              value: "7071"
            - name: NODE_PREFIX
              value: data-cold-
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
          image: registry.example.com/crate-control:0.3.0
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /health
              port: 5050
            periodSeconds: 10
            timeoutSeconds: 5
          name: crate-control
          ports:
            - containerPort: 5050
              name: control
              protocol: TCP
            - containerPort: 7071
              name: metrics
              protocol: TCP
          resources:
            limits:
              memory: "96Mi"
            requests:
              cpu: "25m"
              memory: "48Mi"
          restartPolicy: Always
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
                - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - mountPath: /run/crate
              name: crate-run
            - mountPath: /etc/crate/token
              name: crate-token
              readOnly: true
            - mountPath: /etc/crate/topology
              name: crate-topology
              readOnly: true
            - mountPath: /etc/crate/state
              name: crate-state
              readOnly: true
      nodeSelector:
        topology.kubernetes.io/zone: b
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 600
      topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/component: cratedb
              app.kubernetes.io/name: large
              cloud.crate.io/node-name: cold
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
      volumes:
        - downwardAPI:
            items:
              - fieldRef:
                  apiVersion: v1
                  fieldPath: "metadata.annotations['cloud.crate.io/crate-yml']"
                path: crate.yml
          name: crate-config
        - emptyDir: {}
          name: crate-tmp
        - configMap:
            name: crate-topology-large
          name: crate-topology
        - configMap:
            name: crate-state-large
            optional: true
          name: crate-state
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-large
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
              - key: truststore.p12
                path: truststore
            secretName: crate-tls-large.copy
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: IgnoreExtraneous
          argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
          kustomize.toolkit.fluxcd.io/prune: disabled
        name: data0
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: "32Gi"
        volumeMode: Filesystem
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: large
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: large
  name: crate-large
  namespace: data
spec:
  podMetricsEndpoints:
    - port: metrics
      relabelings:
        - action: replace
          replacement: large
          targetLabel: cratedb
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: large
