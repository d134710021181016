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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-tasks-smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-tasks-smallest
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-smallest
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-smallest
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-smallest
      - user-system-smallest
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-hot-smallest
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-smallest-0
      - crate-data-hot-smallest-1
      - crate-data-hot-smallest-2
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-tasks-smallest
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-smallest
subjects:
  - kind: ServiceAccount
    name: crate-tasks-smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-rollout-smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-rollout-smallest
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-smallest
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-smallest
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-smallest
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-hot-smallest
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-smallest-0
      - crate-data-hot-smallest-1
      - crate-data-hot-smallest-2
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-smallest-0
      - crate-data-hot-smallest-1
      - crate-data-hot-smallest-2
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-rollout-smallest
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-rollout-smallest
subjects:
  - kind: ServiceAccount
    name: crate-rollout-smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
  name: crate-control-smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
  name: user-system-smallest
  namespace: data
type: Opaque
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
  name: crate-state-smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-topology-smallest
  namespace: data
data:
  CRATE_DATA_MAJORITY: "2"
  CRATE_DATA_NODES: "3"
  CRATE_INITIAL_MASTERS: "data-hot-0,data-hot-1,data-hot-2"
  CRATE_REBUILD_DELAY: "600"
  CRATE_STOP_PAUSE: "45"
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-tasks-smallest
  namespace: data
data:
  config.json: |
    {
      "revision": "20e2131c4a",
      "version": "6.4.1",
      "stateConfigMap": "crate-state-smallest",
      "sql": {
        "via": "sidecar",
        "host": "crate-control-smallest.data.svc.cluster.local",
        "token": {
          "name": "crate-control-smallest",
          "key": "token",
          "generated": true
        }
      },
      "systemPassword": {
        "name": "user-system-smallest",
        "key": "password",
        "generated": true
      },
      "groups": [
        {
          "statefulSet": "crate-data-hot-smallest",
          "nodePrefix": "data-hot-",
          "data": true,
          "replicas": 3,
          "drain": 0
        }
      ],
      "principals": [],
      "settings": {},
      "awareness": {
        "always": [],
        "wherePossible": [
          "zone",
          "host"
        ]
      },
      "rollout": {
        "marks": {
          "crate-data-hot-smallest": "fc4635b27a"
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-runtime-smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-runtime-smallest.converge
  namespace: data
data:
  converge-ZD4CG6FW.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as ne,b as ie,c as ae,d as Te,e as ke,g as be,h as $e,i as St,j as Ae,k as Ce,l as xe,m as Et,n as Le,o as ze}from"./chunk-LRDDPJGF.mjs";import{a as wt}from"./chunk-L255JKUB.mjs";import{h as Ke}from"./chunk-5QGH3GCX.mjs";import{a as Je,f as Xe,j as Ot,k as Qe}from"./chunk-IZCEARPX.mjs";import{h as Zt,i as se,j as ce,l as le}from"./chunk-AFX5HXY5.mjs";import{a as Vt,
    b as Kt}from"./chunk-VDJESBPP.mjs";import"./chunk-WHOTA4XS.mjs";import{a as Yt}from"./chunk-4PD56M3N.mjs";import{b as Jt,c as oe}from"./chunk-UKHMX5IH.mjs";import{A as Ge,B as Ye,D as Ve,a as z,k as Oe,m as Ie,n as F,o as _e,p as Fe,q as De,r as qe,s as Ue,t as We,u as He,v as Be,w as Y,x as V,y as D,z as je}from"./chunk-ZJPQTVV5.mjs";import{$ as fe,D as L,E as ht,F as te,
    Fa as Rt,G as _,Ga as Pt,H as j,I as G,J as yt,K as ee,Ka as vt,L as re,_ as me,aa as pe,da as Z,ea as tt,fa as T,ga as de,ha as ge,i as y,ia as et,ja as ue,ka as we,ma as he,na as ye,pa as Se,q as Xt,qa as Ee,r as zt,ra as Re,s as Qt,sa as Pe,ta as ve,wa as Ne,x as I,y as Q,ya as Me}from"./chunk-YZQ2LEP4.mjs";import"./chunk-QBDXNHRU.mjs";import{A as Ut,E as Wt,F as A,G as C,H as v,I as Bt,
    J as jt,K as Gt,M as B,R as X,b as ft,c as pt,d as J,h as Ft,i as dt,j as gt,n as ut,p as E,q as Dt,s as qt}from"./chunk-JDVSSVID.mjs";import{d as k,e as b,g,h as Ht,i as O}from"./chunk-TPZZIJSM.mjs";async function Tt(e,{files:t},r){let o=new Map(t.map(({version:n,statements:i})=>[`V${n}`,i]));for(let n of r.filter(({state:i})=>i==="done"||i==="failed")){let i=o.get(n.series)??[],a=i[n.step-1],[c,s]=a?[se(a),ce(a)]:le(i);n.checksum===s&&s!==c&&await e(`UPDATE ${ne} SET checksum = ? WHERE id = ?`,[c,ie(n)])}}var Cr=oe*864e5,Ze=10;function tr(e){let t=e.filter(({age:o})=>(o??0)<Cr).sort((o,n)=>(n.age??0)-(o.age??0)),r=new Map;for(let{place:o,snapshot:n,saved:i}of t)n&&r.set(n,{code:"statement-saved",place:o,snapshot:n,tables:i??[]});return[...be(t).slice(-Ze),...[...r.values()].slice(-Ze)]}async function xr({sql:e},t){let r=await Te(e);if(r.length===0)return Et(t,[]);if(t.baseline!==void 0)return{entry:Ae(
    t.baseline)};throw new v({code:"baseline-needed",tables:r.slice(0,3).map(o=>o.join("."))})}async function er(e,t){if(t.files.length===0)return[];let r=await $e(e,{work:"migration",series:St,statements:t.files.flatMap(({statements:n})=>n),next:n=>n.length>0?Et(t,n):xr(e,t),unknown({place:n,ticket:i}){if(!Ce(t,i))throw new Bt({code:"statement-unknown",place:n,id:i})}}).catch(async n=>{if(!(n instanceof
    A)||n instanceof C)throw n;let i=await ae(e.sql,St);await Tt(e.sql,t,i);let{reason:a,tries:c}=n,s=Ut(a)&&{...a,applied:Le(t,i)};throw new AggregateError([s||a,...tr(i)].map(l=>new A(l,c)))});await Tt(e.sql,t,r);let o=t.baseline!==void 0&&r.length>0?[{code:"baseline-spent"}]:[];return[{code:"migrated",version:xe(r)},...o,...tr(r)]}var Lr=4e3,rt=e=>e(`SELECT routine_schema AS "schema", routine_name AS name, specific_name AS signature, data_type AS type,
         routine_body AS "language", routine_definition AS body FROM information_schema.routines
         WHERE routine_type = 'FUNCTION' ORDER BY 1, 3`),rr=e=>e.replaceAll("_array","[]"),q=({schema:e,name:t,signature:r})=>g(e,t)+rr(r.slice(t.length));async function ot(e,t,r){let o=await rt(e);await r();let n=await rt(e);for(let i of o){let a=q(i),[c,s]=[o,n].map(w=>w.filter(u=>q(u)===a)),l=s.find(({body:w,type:u})=>w!==i.body||u!==i.type);if(s.length>0&&(!l||c.length>1))continue;s.length>1&&await e(
    `DROP FUNCTION ${a}`).catch(O(Lr));let{type:m,language:p,body:d}=t||!l?i:l;await e(`CREATE OR REPLACE FUNCTION ${a} RETURNS ${rr(m)} LANGUAGE ${p} AS ?`,[d])}}function or(e,t){return t==="logger"?e.map(({name:r,level:o})=>[r.replace(/^(logger\.)?/,"logger."),o]):!e||typeof e!="object"||Array.isArray(e)?[[t,e]]:Object.entries(e).flatMap(([r,o])=>or(o,t?`${t}.${r}`:r))}async function nr(e,t){let r=async()=>new Map(
    or((await e("SELECT settings FROM sys.cluster"))[0]?.settings,"")),o=await r();await t();let n=await r(),i=[...o].filter(([a,c])=>JSON.stringify(c)!==JSON.stringify(n.get(a)));i.length>0&&await e(`SET GLOBAL PERSISTENT ${i.map(([a])=>`${g(a)} = ?`).join(", ")}`,i.map(([,a])=>a))}var N="cdk8s_probe",Nr=/^\s*RESTORE SNAPSHOT ((?:"(?:[^"]|"")*"|[^\s"])+)\s+(TABLE\s|[\w\s,]*)/;async function Mr(e,t,r,o,n){let i=[],a=new Set;try{for(;;){let c=o.filter(({table:m})=>i.includes(m)),s=[["",N],...c.flatMap(({schema:m,table:p})=>[N,p].map(d=>[m,d]))];for(let m of s.map(([p,d])=>g(`${N}_${n}_${p}`,d)))a.has(m)||await e(`CREATE VIEW ${m} AS SELECT 1 AS x`).catch(O(k.relationExists)),a.
    add(m);let l=await e(`RESTORE SNAPSHOT ${t} ${r} WITH (ignore_unavailable = true, schema_rename_pattern = ?,
             schema_rename_replacement = ?, table_rename_pattern = ?, table_rename_replacement = '${N}')`,[`(?s)^(?:(${yt(c.map(({schema:m})=>m))})|.*)$`,`${N}_${n}_$1`,`^(?:${yt(o.map(({table:m})=>m).filter(m=>!i.includes(m)))})$`]).then(()=>{},m=>{let p=m instanceof b&&/Cannot restore relation `(.*?)` as `/s.exec(m.message)?.[1];if(!p)throw m;return te(p.replaceAll('"',""))});if(!l)return;if(i.includes(
    l.table)||o.some(m=>G(m,l)))throw new v({code:"restore-would-overwrite",table:L(l)});i.push(l.table)}}finally{for(let c of a)await e(`DROP VIEW IF EXISTS ${c}`)}}async function Ir(e,t){let r=({type:n})=>n==="FOREIGN",o=new Map;for(let n of t.filter(r))o.set(L(n),await j(e,n));return async()=>{for(let n of(await _(e)).filter(r)){let i=o.get(L(n));i&&i===await j(e,n)||(await e(`DROP FOREIGN TABLE IF\
     EXISTS ${ht(n)}`),i&&await e(i))}}}async function ir(e,t,r){if((await e("SELECT version['number'] AS version FROM sys.nodes")).every(({version:p})=>p&&qt(p,"6.3"))){await e(t,r);return}let[,n="",i=""]=Nr.exec(t)??[],a=/\b(ALL|METADATA|VIEWS)\b/.test(i),c=await _(e),s=c.filter(({schema:p,type:d})=>!p.startsWith(N)&&(d==="BASE TABLE"||d==="VIEW"&&!a)),l=await Ir(e,c),m=!1;try{let p=a?"VIEWS":`TABLE\
     ${N}.nothing`;s.length>0&&await Mr(e,n,p,s,I([t,r])),await l();for(let d of a?await _(e):[])d.type==="VIEW"&&!d.schema.startsWith(N)&&!c.some(w=>G(w,d))&&await e(`DROP VIEW IF EXISTS ${ht(d)}`);await e(t,r),m=/\b(ALL|METADATA)\b/.test(i)}finally{m||await l()}}var _r={table:"cdk8s_unused"},ar=e=>`'${e.replaceAll("'","''")}'`;async function K(e,{repository:t,name:r},o,n){let i=typeof o=="string"?[]:o.map(Me),a=typeof o=="string"?o:`TABLE ${i.map(([s])=>s).join(", ")}`,c=n?`schema_rename_replacement = ${ar(n.schema??"$1")}, table_rename_replacement = ${ar(n.table)}, `:"";await ir(e,`RESTORE SNAPSHOT ${g(t,r)} ${a} WITH (${c}wait_for_completion = false)`,i.
    flatMap(([,s])=>s))}function M(e,t,r,o=!0){let n=()=>K(e,t,r,_r),i=/ANALYZERS|METADATA/.test(r)?()=>nr(e,n):n;return/UDFS|METADATA/.test(r)?ot(e,!o,i):i()}var Fr=e=>e.replace(/'[^']*'| AS \w+\(\d[\d, ]*\)/g,"").split(`
    `).flatMap(t=>(t.match(/(?<!\w)(("[^"]+"|\w+)\.)?("[^"]+"|[a-z_]\w*)(?=\()/g)??[]).filter(r=>r.includes(".")||t.includes(" CHECK"))).map(t=>t.replaceAll('"',"").replace(/^(pg_catalog|information_schema)\./,""));async function sr(e,t,r,o){let n=({schema:l,name:m})=>[`${l}.${m}`,m],i=async()=>{let[l,m]=[await rt(e),[]],p=!1;for(let u of o)try{m.push(...Fr(await j(e,u)))}catch(S){if(!(S instanceof b))
    throw S;p=!0}let d=[...new Set(m)].filter(u=>!l.flatMap(n).includes(u)),w=d.length>0?await e("SELECT DISTINCT proname AS name FROM pg_catalog.pg_proc WHERE proname = ANY(?) ORDER BY 1",[d]):[];return{has:l,calls:m,hidden:p,lacking:d.filter(u=>!w.some(({name:S})=>S===u))}},a=await i(),c=a;if(r&&(a.hidden||a.lacking.length>0)){await M(e,t,"UDFS",!1),c=await i();let l=a.has.map(q);for(let m of c.has)
    !l.includes(q(m))&&!n(m).some(p=>c.calls.includes(p))&&await e(`DROP FUNCTION IF EXISTS ${q(m)}`)}let s=c.lacking.filter(l=>l.includes("."));if(s.length>0)throw new v({code:"restore-functions-missing",functions:s})}var nt=({request:e,implied:t,own:r},{global:o},{blank:n})=>o&&e.type==="all"&&(!t||r===!0&&n===!0);async function kt(e){for(let{name:t}of await e("SELECT name FROM sys.users WHERE NOT superuser ORDER BY 1"))await e(`DROP USER IF EXISTS ${g(t)}`).catch(r=>{if(!(r instanceof b))throw r;return e(`ALTER USER ${g(t)} SET (password = NULL, jwt = NULL)`)})}var Dr={analyzers:"SELECT 1 FROM information_sch\
    ema.routines WHERE routine_type <> 'FUNCTION' AND routine_definition IS NOT NULL LIMIT 1",views:"SELECT 1 FROM information_schema.views WHERE table_schema NOT LIKE 'cdk8s_probe%' LIMIT 1"};async function cr(e,{snapshot:t},r){return(await e(Dr[r])).length>0?[{code:"restore-left-out",section:r}]:(await M(e,t,r.toUpperCase()),[])}async function lr(e,t,r,o){let{request:n}=t,{snapshot:i,global:a,parts:c}=r,
    s=o.prefix?{table:`${o.prefix}$1`}:void 0;if(nt(t,r,o))return await ot(e,!1,async()=>{await K(e,i,"ALL",s),o.blank&&await kt(e)}),[];let l=[];n.type==="all"&&!a?l.push({code:"restore-tables-only",snapshot:i.name}):n.type==="all"&&(await M(e,i,"UDFS",!1),l.push(...await cr(e,r,"analyzers")));for(let m of["udfs","analyzers"])n.sections.includes(m)&&await M(e,i,m.toUpperCase());return Fe(n)?await K(e,
    i,"TABLES",s):c.length>0&&await K(e,i,c,s),l}async function bt({sql:e},{request:t},r,o){t.type==="all"&&r.global||await sr(e,r.snapshot,r.global,ee(r.parts).map(n=>F(n,o)))}async function qr(e){let{sql:t,config:r}=e,o=await t(`SELECT DISTINCT owner FROM information_schema.views WHERE owner NOT IN (SELECT name FROM sys.users)
         AND owner NOT IN (SELECT name FROM sys.roles) ORDER BY 1`);for(let{owner:n}of o)n===Xt?await ke(e):n!=="system"&&!r.principals.some(({name:i})=>i===n)&&(await t(`CREATE ROLE ${g(n)}`).catch(O(k.roleExists)),await t(`GRANT DQL TO ${g(n)}`))}async function mr(e,t,r,o){let{sql:n}=e,{type:i,sections:a}=t.request,c=nt(t,r,o);i==="metadata"&&await M(n,r.snapshot,"METADATA"),(c&&o.blank||a.includes(
    "users")||a.includes("privileges"))&&await M(n,r.snapshot,"USERMANAGEMENT"),a.includes("views")&&await M(n,r.snapshot,"VIEWS");let s=i==="all"&&r.global&&!c,l=s?await cr(n,r,"views"):[];return(s||a.includes("views"))&&await qr(e),l}async function fr(e,t,r,o){let{sql:n}=e,i=await we(e)===o.snapshot,a=await Ue(n),c=(await Rt(n)).filter(m=>!Pt(m)),s=r.parts.some(m=>a(m).includes("SNAPSHOT")||c.some(p=>G(p,m)));if(!i&&!s)return;let{made:l}=o;if((await n("SELECT name FROM sys.users WHERE NOT superuser LIMIT 1")).length>0){let m=Y((await Rt(n)).filter(Pt));l=l?.filter(p=>!m.includes(p)),await T(e,{...o,made:l}),nt(t,r,o)&&await kt(
    n)}throw await T(e,{...o,made:l,phase:"started"}),new C({code:"restore-running",snapshot:o.snapshot})}var $t=async(e,t)=>await D(e)!=="free"||he(e,t);async function At(e,t){let r=e.config.restore?.request;if(!r||await et(e,r))return!1;let o=tt(e,r),n=await y.read(e.sql,Z);if(n.names.includes(o))return!0;let i=await $t(e,o),{progress:a}=await de(e,o);if(i&&!(a?.phase==="started"&&t.some(({code:m})=>m==="restore-incomplete")))return!1;i||await n.add(o);let c=await y.read(e.sql,"restored");for(let m of a?.
    earlier??[])await c.add(m);let s=e.kube.redacted(t.map(Wt).join(" ")).slice(0,600),l={id:o,snapshot:r.snapshot,at:0,earlier:[],...a,blank:i,phase:"failed",detail:s};return await T(e,l),await Ur(e,l),!i}var Ur=(e,t)=>V(e,t).catch(r=>E.warn(`The restore's tables are not cleared away yet: ${String(r)}`));var Wr=6e4,Hr=300,it=new WeakMap,Ct=({id:e,at:t})=>`${e} ${t}`;async function xt(e,{store:t,request:r},o){let n=await ve(e,t,"restore");return De(e.sql,pe(e,t),{...r,snapshot:o},n,Q(e.clusterId))}function Br({config:e},{request:t},{snapshot:r,global:o,parts:n}){if(!o&&(t.type==="metadata"||t.sections.some(a=>a!=="tables")))throw new v({code:"restore-tables-only",snapshot:r.name});let i=(e.lifecycle??
    []).find(({table:a,steps:c})=>c.some(({drop:s})=>s)&&n.some(s=>L(s)===a.join(".")));if(i&&r.kind==="archive")throw new v({code:"restore-archive-ruled",table:i.table.join(".")})}var Lt=(e,t,r)=>z(e,"restore",async()=>{let{value:o}=await X(e,J.restore);if(JSON.stringify(o)!==JSON.stringify(t))throw new C({code:"restore-claimed"});return r()});async function jr(e,t,r,o,n){let{sql:i,clock:a}=e;n&&!(n.
    id===r&&n.phase==="claimed"&&!n.prefix)&&await V(e,n),await qe(e,o.parts);let c=await $t(e,r),l=c&&(await i("SELECT name FROM sys.users WHERE NOT superuser LIMIT 1")).length===0&&(await re(i,o.parts)).length===0,m={id:r,phase:"claimed",snapshot:o.snapshot.name,at:a.now(),earlier:[...new Set([...n?.earlier??[],...(await y.read(i,"restored")).names])],blank:c,prefix:l?void 0:await Ie(i)},p=l?{made:Y(
    o.parts),had:Y(await _(i))}:{};await T(e,{...m,...p});let d=await lr(e.sqlWithin(Hr),t,o,m).catch(async w=>{throw(w instanceof b||w instanceof v)&&await T(e,{...m,phase:"failed"}),w});throw await T(e,{...m,...p,phase:"started",remarks:d}),it.set(a,{key:Ct(m),plan:o,watch:new vt}),E.info(`Restoring the snapshot ${m.snapshot}.`),await bt(e,t,o,m.prefix),new C({code:"restore-running",snapshot:m.snapshot})}
    async function Gr(e,t,r){let{sql:o,clock:n}=e,{id:i,prefix:a,snapshot:c}=r;it.get(n)?.key!==Ct(r)&&it.set(n,{key:Ct(r),plan:await xt(e,t,c),watch:new vt});let{plan:s,watch:l}=it.get(n),m=async d=>{let w=new Set(s.parts.map(P=>L(F(P,d)))),u=s.parts.filter(({partition:P})=>P).map(P=>F(P,d)),S=P=>u.length>0?u.some(f=>Ne(f,P)):w.has(L(P));if(!(await l.look(o,S,n.now())).whole)throw new C({code:"restor\
    e-running",snapshot:c})},p=async()=>{await bt(e,t,s,a),await _e(o,s.parts,s.partitions,S=>F(S,a)),a||await We(o,s.parts);let d=await Be(o,s,a),w=[...r.remarks??[],...t.request.type==="partitions"?[]:d],u={...r,phase:"placing",remarks:w,made:void 0,had:void 0};return await T(e,u),u};return r.phase==="started"&&await m(a),Lt(e,r,async()=>{let d=r.phase==="started"?await p():r;a&&(await He(e,s,a),await m());
    let w=[...d.remarks??[],...await mr(e,t,s,d)],u=await y.read(o,"restored");for(let S of[...d.earlier,i])await u.add(S);return await T(e,{...d,phase:"done"}),[{code:"restored",snapshot:c},...w]})}async function Yr(e,t,r){let{value:o}=await X(e,J.restore);if(o?.id===r&&o.phase==="done")return;if(o?.id===r&&(o.phase==="started"||o.phase==="placing"))return Gr(e,t,o);if(o?.id===r&&o.phase==="claimed"){
    if(e.clock.now()-o.at<Wr)throw new C({code:"restore-claimed"});if(!o.prefix){let i=await xt(e,t,o.snapshot);await Lt(e,o,()=>fr(e,t,i,o))}}let n=await xt(e,t,t.request.snapshot);return Br(e,t,n),Lt(e,o,()=>jr(e,t,r,n,o?.phase==="done"?void 0:o))}async function Nt(e){let{sql:t,config:r}=e,{restore:o}=r,n=o&&tt(e,o.request),i=await y.read(t,Z);for(let m of i.names.filter(p=>p!==n))await i.remove(m);
    let a=o&&await et(e,o.request),c=o&&n&&!a&&!i.names.includes(n),s=a?[{code:"restore-spent",snapshot:o.request.snapshot}]:[],{value:l}=await X(e,J.restore);if(c?s=await Yr(e,o,n):l&&l.phase!=="done"&&(l.prefix&&await V(e,l),l.id!==n&&await T(e,null)),await me(t,"restore"),o&&!c&&!a)throw new v({code:"restore-closed",snapshot:o.request.snapshot,detail:l?.id===n?l?.detail??"":""});return s}async function Vr(e,t,r){let o=await y.read(e.sql,"noted"),n=I([e.clusterId,t,r]);if(!o.names.includes(n)){await z(e,"backup",()=>Oe(e,t)),await o.add(n);for(let i of o.names)await o.remove(i)}}async function pr(e){let{backup:t,restore:r}=e.config;if(t)try{let o=await fe.of(e,t.store),n=a=>["backup","history"].some(c=>o.known.has(o.nameOf(c,a)));["",Ee,Re(Q(e.clusterId))].some(n)||await Pe(e,o,"hi\
    story");let i=[...o.known].some(a=>a.startsWith(Ft.backup));r&&(i||await ge(e))&&await Vr(e,t.store,r.request)}catch(o){E.info(`The store is left to a later run: ${e.kube.redacted(Dt(o))}`)}}import{randomBytes as Kr}from"node:crypto";async function at({kube:e},{name:t,key:r},o){let{metadata:n,data:i}=await e.get("Secret",t);if(i?.[r]&&(o===void 0||n.annotations?.[dt]===o))return;let a=Buffer.from(Kr(24).toString("hex")).toString("base64");await e.patch("Secret",t,{metadata:{resourceVersion:n.resourceVersion,annotations:o&&{[dt]:o}},data:{[r]:a}}),E.info(`${i?.[r]?"Rotated":"Filled"} the Secret ${t}.`)}var U=class e{session;sources;holders;constructor(t,r,o){[this.session,this.sources,this.holders]=[t,r,o]}static async read(t){let{sql:r}=t,o=await r("SELECT name FROM sys.users WHERE password IS NOT NULL ORDER BY 1");return new e(t,await y.read(r,"password"),new Set(o.map(({name:n})=>n)))}async set(t,r){let{value:o,version:n}=await this.session.kube.versionedSecret(r),i=`${t}:${I([n,r])}`,a=this.
    sourcesOf(t);return this.holders.has(t)&&a.length===1&&a[0]===i||(await this.forget(t),await this.alter(t,o),await this.sources.add(i)),o}async remove(t){await this.alter(t,null),await this.forget(t)}async forget(t){for(let r of this.sourcesOf(t))await this.sources.remove(r)}sourcesOf(t){return this.sources.names.filter(r=>r.startsWith(`${t}:`)).sort()}alter(t,r){return this.session.sql(`ALTER USE\
    R ${g(t)} SET (password = ?)`,[r])}};async function dr(e){let{sql:t,systemPassword:r}=e.config,o=new B;for(let n of[...t.via==="sidecar"?[t.token]:[],r])n.generated&&await o.run(()=>at(e,n));o.finish()}async function gr({config:e,kube:t,clusterId:r}){let{data:o}=await t.get("ConfigMap",e.stateConfigMap);o?.[pt]===r&&o[ft.initialMasters]===""||(await t.patch("ConfigMap",e.stateConfigMap,{data:{[ft.initialMasters]:"",[pt]:r}}),E.info(`\
    The cluster ${r} has formed, and bootstrapping is off.`))}async function ur(e){let{config:t,kube:r,sql:o}=e;await r.secret(t.systemPassword),await o('CREATE USER "system"').catch(O(k.roleExists));let n=new B;await n.run(()=>o('GRANT ALL PRIVILEGES TO "system"')),await n.run(async()=>(await U.read(e)).set("system",t.systemPassword)),n.finish()}var Jr="doc",wr=e=>encodeURIComponent(e).replace(/[!'()*]/g,t=>`%${t.charCodeAt(0).toString(16).toUpperCase()}`);function Xr({host:e,ports:t,tls:r},o,n){let[i,a]=[wr(o),wr(n)],c=r?.caFile??"",s=c?"verify-full":r?"require":"disable",l=`${e}:${t.postgres}/${Jr}?sslmode=${s}${c&&`&sslrootcert=${c}`}`,m=r?`?sslmode=${s}${c&&`&ca_cert=${c}`}`:"";return{host:e,port:String(t.postgres),"http-port":String(
    t.http),username:o,password:n,sslmode:s,"ca-file":c,uri:`postgresql://${i}:${a}@${l}`,"jdbc-uri":`jdbc:postgresql://${l}&user=${i}&password=${a}`,"sqlalchemy-uri":`crate://${i}:${a}@${e}:${t.http}/${m}`,"http-url":`${r?"https":"http"}://${e}:${t.http}`}}var Mt=(e,t)=>r=>{if(!(r instanceof A))throw r;let o=r.reason.code==="api-refused"?r.reason.detail:"it does not exist";throw new A({code:"connecti\
    on-unwritable",name:e,secret:t,detail:o},r.tries)};async function hr({kube:e},{namespace:t,name:r},o){let{data:n}=await e.get("Secret",r,t).catch(Mt(o,`${t}/${r}`));return n?.uri?n["http-port"]?"filled":"unrecorded":"empty"}async function yr({kube:e},t,r,o){let{namespace:n,name:i,owner:a,tls:c}=t,s=`${n}/${i}`,{metadata:l,data:m}=await e.get("Secret",i,n).catch(Mt(r,s)),{labels:p={},resourceVersion:d}=l;
    if(p[gt.name]!==a.name||p[gt.namespace]!==a.namespace)throw new A({code:"connection-foreign",name:r,secret:s},jt);let w=c&&(await e.get("Secret",c.ca.name)).data,u=c&&w?.[c.ca.key],P=u&&u!==w?.["tls.crt"]?t:{...t,tls:c&&{ca:c.ca}},f=Object.entries(Xr(P,r,o)),h={...Object.fromEntries(f.map(([$,x])=>[$,Buffer.from(x).toString("base64")])),"ca.crt":u||null};Object.entries(h).every(([$,x])=>(m?.[$]??null)===
    x)||(await e.patch("Secret",i,{metadata:{resourceVersion:d},data:h},n).catch(Mt(r,s)),E.info(`Wrote the connection Secret ${s}.`))}var It=e=>e.slice(0,e.lastIndexOf(":")),st=class{session;attempts;connected;wanted;progress;constructor(t,r,o){[this.session,this.attempts]=[t,r],this.connected=y.among(t.sql,"connected",o),this.wanted=t.config.principals.flatMap(({name:n,connection:i})=>i?this.markOf(n):[])}async checkTables(t){this.wanted.every(r=>this.connected.names.includes(r))||await this.attempts.run(async()=>{let r=await ze(
    this.session)==="applied";this.progress=r?"applied":t?"failed":"pending"})}async publish(t,r){let{session:o,attempts:n,connected:i}=this,a=[];for(let{name:s,connection:l}of t){let[m,p]=[r.get(s),this.markOf(s)];!l||!m||await n.run(async()=>{await this.mayFill(s,l)?(await i.add(p),await yr(o,l,s,m)):a.push({code:"connection-waiting",name:s,secret:`${l.namespace}/${l.name}`})})}let c=(s,l=this.markOf(
    It(s)))=>this.wanted.includes(l)&&(s===l||!i.names.includes(l));for(let s of i.names.filter(l=>!c(l)))await n.run(()=>i.remove(s));return a}async mayFill(t,r){let{session:o,connected:n,progress:i}=this;if(i==="applied"||n.names.includes(this.markOf(t))||i==="failed"&&n.names.some(s=>It(s)===t))return!0;let a=await hr(o,r,t),c=n.names.some(s=>s===this.markOf(It(s)));return a==="unrecorded"||a==="fi\
    lled"&&c}markOf(t){return`${t}:${this.session.clusterId}`}};var R=({type:e,on:t,path:r})=>t==="CLUSTER"?e:`${e} ON ${t} ${r.join(".")}`,W=({type:e,on:t,path:r})=>t==="CLUSTER"?e:`${e} ON ${t} ${g(...r)}`;async function Sr(e){return(await e("SELECT grantee, state, type, class, ident FROM sys.privileges ORDER BY grantee, class, ident, type")).map(({class:r,ident:o,...n})=>({...n,on:r,path:o===null?[]:r==="SCHEMA"?[o]:o.split(".")}))}function _t(e,t){let r=new Map(
    e.map(n=>[R(n),n.state])),o=new Set(t.map(R));return{grant:t.filter(n=>!r.has(R(n))),revoke:e.filter(n=>n.state==="GRANT"&&!o.has(R(n))),denied:t.filter(n=>r.get(R(n))==="DENY")}}function Er(e,t,r){let o=t.filter(({state:i})=>i==="GRANT"),n=["DML","DDL"].filter(i=>[...o,...r].some(a=>a.type===i&&a.on==="CLUSTER")).map(i=>({type:i,on:"SCHEMA",path:[zt]})).filter(i=>!t.some(a=>a.state==="DENY"&&R(a)===
    R(i)));return[...o.filter(Qt).map(i=>`REVOKE ${W(i)} FROM ${g(e)}`),...n.map(i=>`DENY ${W(i)} TO ${g(e)}`)]}function Rr(e,t){let r=[...t].flatMap(o=>e.filter(n=>n.grantee===o&&n.type==="DQL"));return r.filter((o,n)=>r.findIndex(i=>R(i)===R(o))===n)}var zr=/as it is granted on|needs to be dropped first/,ct=class{attempts=new B;remarks=[];absentRelations=new Set;passwords=new Map;session;existing;privileges;constructor(t,r,o){this.session=t,this.existing=r,this.privileges=o}attempt(t,r,o){return this.attempts.run(()=>o().catch(n=>{throw n instanceof b?new A({code:"change-refused",name:t,change:r,detail:n.message},Gt(n)):n}))}async grant({name:t,
    privileges:r,roles:o}){let{sql:n}=this.session,{grant:i,denied:a}=_t(this.privilegesOf(t),r);a.length>0&&this.remarks.push({code:"grant-denied",name:t,privileges:a.map(R)});for(let c of i)await this.attempt(t,`grant ${R(c)}`,()=>n(`GRANT ${W(c)} TO ${g(t)}`).catch(s=>{if(!Ht(s,k.relationUnknown,k.schemaUnknown))throw s;this.absentRelations.add(c.path.join("."))}));for(let c of o.filter(s=>!this.rolesOf(
    t).includes(s)))await this.attempt(t,`grant the role ${c}`,()=>n(`GRANT ${g(c)} TO ${g(t)}`))}async guardLedger(t,r){for(let o of Er(t,this.privilegesOf(t),r?.privileges??[]))await this.attempt(t,"close the ledger",()=>this.session.sql(o))}async keepReading(t){let{name:r}=t,o=new Set([r]);for(let i of o)for(let a of this.rolesOf(i))o.add(a);let n=Rr(this.privileges,o);for(let i of n.filter(({grantee:a})=>a!==
    r))await this.attempt(r,`keep ${R(i)}`,()=>this.session.sql(`${i.state} ${W(i)} TO ${g(r)}`));return{...t,privileges:n}}async revoke({name:t,privileges:r,roles:o}){let{sql:n}=this.session;for(let i of _t(this.privilegesOf(t),r).revoke)await this.attempt(t,`revoke ${R(i)}`,()=>n(`REVOKE ${W(i)} FROM ${g(t)}`));for(let i of this.rolesOf(t).filter(a=>!o.includes(a)))await this.attempt(t,`revoke the r\
    ole ${i}`,()=>n(`REVOKE ${g(i)} FROM ${g(t)}`))}async setLogin({name:t,kind:r,password:o,generate:n,jwt:i},a){if(r!=="user")return;let c=l=>this.session.sql(`ALTER USER ${g(t)} SET (jwt = ?)`,[l]);await this.attempt(t,"set the password",async()=>{if(!o)return a.remove(t);n&&await at(this.session,o,n.rotate),this.passwords.set(t,await a.set(t,o))});let s=this.existing.get(t)?.jwt;["iss","username",
    "aud"].every(l=>(s?.[l]??void 0)===i?.[l])||await this.attempt(t,"set the JWT login",async()=>{s&&await c(null),i&&await c(i)})}async drop({name:t,kind:r}){let o=!1;return await this.attempt(t,`drop the ${r}`,async()=>{try{await this.session.sql(`DROP ${r.toUpperCase()} IF EXISTS ${g(t)}`),E.info(`Dropped the ${r} ${t}.`),o=!0}catch(n){if(!(n instanceof b&&zr.test(n.message)))throw n;this.remarks.
    push({code:"not-dropped",name:t,kind:r,detail:n.message})}}),o}privilegesOf(t){return this.privileges.filter(({grantee:r})=>r===t)}rolesOf(t){return(this.existing.get(t)?.granted_roles??[]).map(({role:r})=>r).sort()}};async function Qr(e){let t=await e("SELECT *, 'user' AS kind FROM sys.users ORDER BY name"),r=await e("SELECT name, granted_roles, 'role' AS kind FROM sys.roles ORDER BY name");return new Map([...t,...r].map(o=>[o.name,o]))}async function Zr(e,t){return(await e("SELECT table_schema || '.' || table_name AS name FROM information_schema.views WHERE owner = ? ORDER BY 1 LIMIT 10",[t])).map(({name:o})=>o)}
    async function lt(e,t=!1){let{sql:r,config:o}=e,n=await y.read(r,"owns"),i=await Qr(r),a=new ct(e,i,await Sr(r)),c=await U.read(e),s=new Map(o.principals.map(f=>[f.name,f])),l=[],m=new Set;for(let{name:f,kind:h}of i.values()){if(!n.names.includes(f)||s.get(f)?.kind===h)continue;let $={name:f,kind:h,privileges:[],roles:[]},x=h==="user"?await Zr(r,f):[];l.push(x.length>0?await a.keepReading($):$),x.
    length!==0&&(m.add(f),a.remarks.push({code:"owns-views",name:f,views:x}))}let p=({name:f,kind:h})=>(i.get(f)?.kind??h)!==h,d=[];for(let f of o.principals.filter(h=>!p(h))){let{name:h,kind:$}=f;(await a.attempt(h,`create the ${$}`,async()=>{await n.add(h),i.has(h)||await r(`CREATE ${$.toUpperCase()} ${g(h)}`).catch(O(k.roleExists))})||i.has(h))&&d.push(f)}if(o.migrations||o.schedules?.length)for(let f of new Set(
    [...i.keys(),...d.map(h=>h.name)]))await a.guardLedger(f,s.get(f));let w=new st(e,a.attempts,[...i.values()]);await w.checkTables(t);for(let f of d)await a.grant(f);for(let f of[...l,...d])await a.setLogin(f,c);for(let f of[...d,...l])await a.revoke(f);a.remarks.push(...await w.publish(d,a.passwords));let u=new Set;for(let f of l)!m.has(f.name)&&await a.drop(f)&&u.add(f.name);for(let f of n.names.
    filter(h=>!s.has(h)&&(u.has(h)||!i.has(h))))await a.attempts.run(async()=>{i.has(f)||await c.forget(f),await n.remove(f)});let S=o.principals.filter(p);if(S.some(({name:f})=>u.has(f)))return lt(e,t);for(let{name:f}of S)await a.attempts.run(()=>Promise.reject(new v({code:"name-taken",name:f,existing:i.get(f).kind})));a.attempts.finish();let P=[...a.absentRelations];return P.length>0?[{code:"grant-w\
    aiting",relations:P},...a.remarks]:a.remarks}async function mt({sql:e,config:t}){let r=await y.read(e,"setting");await Qe({sql:e,config:t},r);let o=a=>Object.hasOwn(t.settings,a)||a===Je&&t.awareness!==void 0;for(let a of r.names.filter(c=>!o(c)))await e(`RESET GLOBAL ${g(a)}`).catch(O(4e3)),await r.remove(a);let n=Object.entries(t.settings);if(n.length===0)return;for(let[a]of n)await r.add(a);let i=n.map(([a])=>`${g(a)} = ?`).join(", ");for(let a of[
    "PERSISTENT","TRANSIENT"])await e(`SET GLOBAL ${a} ${i}`,n.map(([,c])=>c))}var to=5e3,eo=/^ssl\.transport\.mode: "on"$/m;async function ro(e){return(await Promise.all(Vt(e).map(r=>Kt(e,r)))).flatMap(r=>r&&!eo.test(r.annotations[Yt]??"")?r.address:[])}async function Pr(e){let{config:t,clock:r,kube:o,sql:n,ping:i}=e;if(!i)return;let a=await ro(e),c=async()=>(await Promise.all(a.map(m=>i(m)))).includes(!0),s=await c()&&await r.sleep(to).then(c);s||await n("SELECT 1");let{data:l={}}=await o.
    get("ConfigMap",t.stateConfigMap);return Object.hasOwn(l,ut)!==s&&await o.patch("ConfigMap",t.stateConfigMap,{data:{[ut]:s?"true":null}}),s?[{code:"transport-open"}]:[]}var Tr=["system","users","settings","drain","migrations"],kr=({config:e})=>e.groups.some(({autoGrow:t})=>t),br=()=>import("./growth-DGEPGMA6.mjs").catch(wt),H=(e,t)=>JSON.stringify(e.reports.find(({step:r})=>r===t));async function oo(e,t){let r=H(t,"drain"),o=await t.run("drain",()=>Ot(e)),n=r?H(t,"drain")!==r:o!=="done";e.config.awareness&&n&&await t.repeat("settings",()=>mt(e))}async function vr(e,t){
    await t.run("system",()=>ur(e)),await t.run("users",()=>lt(e)),await t.run("settings",()=>mt(e)),await oo(e,t),await t.run("blocks",()=>Zt(e))}async function no(e,t,r){let{migrations:o}=e.config;if(!o)return;if(r)return t.hold(["migrations"],{code:"sql-after-restore"});let n=H(t,"migrations"),i=await t.run("migrations",()=>er(e,o));H(t,"migrations")!==n&&(t.forget(["users","drain"]),await t.run("u\
    sers",()=>lt(e,i==="failed")),e.config.awareness&&await t.repeat("settings",()=>mt(e)),await t.run("drain",()=>Ot(e)))}async function $r(e,t,r){let o=H(t,"restore"),n=await t.run("restore",async()=>r&&kr(e)?(await br()).restoreWithRoom(e,{restoreOnce:Nt,giveUp:At}):Nt(e));return H(t,"restore")!==o&&t.forget(Tr),n!=="failed"?n==="done":At(e,t.reports.find(({step:i})=>i==="restore").reasons)}async function io(e,t){
    if(await D(e)==="free")return"free";if(await t.run("store",()=>je(e))!=="done")return"held";let[r,{config:o}]=[await D(e),e];if(r==="free"||r==="held")return r;let n=r==="automatic"&&o.backup?Ge(o.backup):o.restore;return await $r({...e,config:{...o,restore:n}},t,!0)?(await t.run("recovery",async()=>(await Se(e),Ye(e))),D(e)):r}function Or({config:e},t,r){t.forget(Tr),t.result==="failed"&&t.hold(e.
    migrations?["users","migrations"]:["users"],{code:r})}var Ki=async(e,t)=>{let{certificate:r}=e.config;await t.repeat("secrets",()=>dr(e)),r&&await t.repeat("certificate",async()=>(await import("./certificate-AER3DWYO.mjs").catch(wt)).convergeCertificate(e,r)),await t.run("disks",()=>Ke(e)),kr(e)&&await t.run("growth",async()=>(await br()).growAhead(e));let o=await Ve(e);await t.run("bootstrap",()=>gr(
    o)),await t.repeat("absences",()=>Jt(o.sql,c=>!Xe(o.config,c)));let n=await io(o,t);if(n!=="free")return Or(o,t,n==="held"?"store-first":"restore-first");await ue(o);let i=await ye(o);i==="live"&&await vr(o,t);let a=await $r(o,t,i==="blank");if(i==="blank"&&!a)return Or(o,t,"restore-first");await vr(o,t),await no(o,t,i!==void 0&&!a),await t.run("store",()=>pr(o)),await t.run("transport",()=>Pr(o))};export{Ki as converge};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-runtime-smallest.shared
  namespace: data
data:
  chunk-3S52WVFY.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{L as l}from"./chunk-JDVSSVID.mjs";var u=1500,p=6e4,f=3e4,h=(o,e)=>o>0?Math.min(u*2**(o-1),p):Math.min(Math.max(u,e/10),f),y=o=>[...new Map(o.map(e=>[JSON.stringify(e),e])).values()],d=class{states=new Map;clock;constructor(e){this.clock=e}async run(e,s){let t=this.states.get(e);return t&&(t.due??1/0)>this.clock.now()?t.result:this.repeat(e,s)}async repeat(e,s){let t=this.states.get(e);if(t&&t.errors>0&&(t.due??0)>this.clock.now())
    return t.result;let i=t?.since??this.clock.now();try{this.states.set(e,{step:e,result:"done",reasons:await s()??[],errors:0,since:i})}catch(m){let n=l(m),a=n.every(({tries:r})=>r===1/0)?0:(t?.errors??0)+1,c=this.clock.now();this.states.set(e,{step:e,result:n.some(({tries:r})=>a>=r)?"failed":"waiting",reasons:y(n.map(({reason:r})=>r)),due:n.some(({tries:r})=>a<r)?c+h(a,c-i):void 0,errors:a,since:i})}
    return this.states.get(e).result}hold(e,s){for(let t of e)this.states.set(t,{step:t,result:"waiting",reasons:[s],errors:0,since:this.clock.now()})}forget(e){for(let s of e)this.states.delete(s)}forgetEnded(){for(let{step:e,due:s}of this.states.values())s===void 0&&this.states.delete(e)}get ended(){return[...this.states.values()].every(({due:e})=>e===void 0)}get result(){let e=this.reports.map(({result:s})=>s);
    return e.includes("failed")?"failed":e.includes("waiting")?"waiting":"done"}get reports(){return[...this.states.values()].map(({step:e,result:s,reasons:t})=>({step:e,result:s,reasons:t}))}};export{u as a,d as b};
  chunk-4PD56M3N.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{createHmac as t}from"node:crypto";var e="cloud.crate.io/crate-yml",c="cloud.crate.io/control-tls",s={ciphers:"ECDHE-PSK-CHACHA20-POLY1305",minVersion:"TLSv1.2",maxVersion:"TLSv1.2"},n=o=>t("sha256",o).update("crate-control").digest();export{e as a,c as b,s as c,n as d};
  chunk-5QGH3GCX.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{F as p,G as g,H as y,M as x,p as f}from"./chunk-JDVSSVID.mjs";var N=["","Ki","Mi","Gi","Ti","Pi"],F=["","k","M","G","T","P"];var R={n:1e-9,u:1e-6,m:.001};function u(e){if(typeof e!="string")return typeof e=="number"?e:NaN;let t=/^([-+]?(?:\d+\.?\d*|\.\d+))(?:([KMGTPE])i|([kMGTPE])|([num])|([eE][-+]?\d+))?$/.exec(e.trim());if(!t)return NaN;let[,o,r,s,n,m=""]=t,i=Number(o+m);if(n)return Number((i*R[n]).toPrecision(15));let a=r??s?.toUpperCase();return a?i*(r?1024:1e3)**("KMGTPE".indexOf(a)+1):i}function C(e,t,o){let r=o.findLastIndex(
    (s,n)=>e%t**n===0);return`${e/t**r}${o[r]}`}function S(e){let t=C(e,1024,N),o=C(e,1e3,F);return t.endsWith("i")&&t.length<=o.length+1?t:o}var l=({spec:e})=>u(e.resources.requests.storage),h=e=>e.status?.capacity?u(e.status.capacity.storage):l(e);function $(e){let{conditions:t=[],allocatedResources:o,allocatedResourceStatuses:r}=e.status??{},s=r?.storage??"",n=t.filter(({type:c,status:w})=>w==="True"&&c.includes("Resiz")),m=s!==""||n.some(({type:c})=>!c.endsWith("Error"));if(h(e)>=l(e)&&!m)return;let i=s.startsWith("Node")||n.some(({
    type:c})=>/^(Node|FileSystem)/.test(c)),a=n.find(({type:c})=>c===`${i?"Node":"Controller"}ResizeError`),d=/(Infeasible|Failed)$/.test(s),b=!i&&u(o?.storage??l(e))!==l(e);return{stage:i?"file-system":"volume",error:(a||d)&&!b?{detail:a?.message??s,infeasible:d}:void 0}}var T=e=>Math.max(0,...e.map(t=>Math.min(l(t),h(t))));async function P({kube:e},t,o,r){let{metadata:s,spec:n,status:m}=o;if(m?.phase!=="Bound")throw new g({code:"claim-unbound",claim:t});let i={metadata:{resourceVersion:s.resourceVersion},spec:{resources:{requests:{storage:r}}}};await e.patch("PersistentVolumeClaim",t,i).catch(a=>{let d=a instanceof p?a.reason:void 0;throw d?.code!=="api-refused"||![403,422].includes(d.status)?a:new y(/resize/.test(d.
    detail)?{code:"class-cannot-expand",claim:t,size:r,storageClass:n.storageClassName??""}:{code:"claim-refused",claim:t,size:r,detail:d.detail})}),f.info(`The claim ${t} now asks for ${r}, in place of ${n.resources.requests.storage}.`)}async function M(e,t,o){let r=await e.kube.get("PersistentVolumeClaim",t);l(r)<u(o)&&await P(e,t,r,o)}async function A(e){let t=new x;for(let{claims:o,size:r}of e.config.
    groups.flatMap(s=>s.grow??[]))for(let s of o)await t.run(()=>M(e,s,r));t.finish()}export{u as a,S as b,l as c,h as d,$ as e,T as f,P as g,A as h};
  chunk-AFX5HXY5.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as q,c as N,i as M,l as B}from"./chunk-ZJPQTVV5.mjs";import{S as T,T as E,V as I,i as b,k as R,l as _,x as k}from"./chunk-YZQ2LEP4.mjs";import{I as h,P as D,R as P,p as $,u as y,v as w}from"./chunk-JDVSSVID.mjs";import{d as S,g as L,i as C}from"./chunk-TPZZIJSM.mjs";var x="rule",j=e=>encodeURIComponent(y(e)),H=({column:e,period:t,timeColumn:n})=>encodeURIComponent([e,t,n].filter(Boolean).join(" ")),O=(e,t)=>t.split(":")[0]===j(e);async function U({sql:e,config:t}){let n=await b.read(e,x);for(let o of n.names)t.lifecycle?.some(i=>!i.dryRun&&O(i,o))||await n.remove(o)}async function ge({sql:e},t){if((await b.read(e,x)).names.some(n=>O(t,n)))throw new h({code:"r\
    ule-table-gone",table:y(t)})}async function te(e,t){let n=await e(`SELECT partition_ident AS ident, path FROM sys.shards WHERE schema_name = ? AND table_name = ? AND id = 0
         AND "primary" AND routing_state IN ('STARTED', 'RELOCATING') ORDER BY 1`,t);return new Map(n.flatMap(o=>o.path?[[o.ident,o.path.split("/").at(-2)]]:[]))}function ne(e,t){let[,n,o,i,l]=t.split(":"),{afterHours:r,archive:m}=w(e);return n===H(e)&&r>=Number(o)&&(m||i==="drop")?l:void 0}async function ye({sql:e,config:t},n,o,i){let l=await b.read(e,x),r=l.names.filter(a=>O(n,a)),m=t.backup&&w(n),s=j(
    n);if(m){let a=await te(e,o.path),u=o.aged.filter(({wanted:c})=>c.drop).map(({ident:c})=>a.get(c)),f=r.map(c=>ne(n,c)).find(c=>[...a.values()].includes(c));if(!f&&!(i&&o.closed===0&&u.every(c=>i.has(c))))return r.length===0&&await l.add(s),!1;let p=f&&!u.includes(f)?f:a.get(o.newest??"")??f;s=[s,H(n),m.afterHours,m.archive?"archive":"drop",p].join(":")}await l.add(s);for(let a of r)a!==s&&await l.
    remove(a);return!0}var F="cdk8s_archiving",v=`"routing.allocation.exclude.${F}"`,Y=`FROM information_schema.table_partitions WHERE '${F}' = ANY(object_keys(settings['routing']['allocation']['exclude']))`,W="cloud.crate.io/lifecycle-blocks",G=C(S.partitionUnknown,S.relationUnknown,S.schemaUnknown);async function oe(e){let{value:t}=await P(e,W);if(t){for(let n of Object.values(t))for(let o of n.partitions)await e.sql(
    `ALTER TABLE ${R(n)} SET (${v} = '')`,o).catch(G);await D(e,W,null)}}async function ie(e){return await oe(e),(await e.sql(`SELECT DISTINCT table_schema || '.' || table_name AS name ${Y} ORDER BY 1`)).map(({name:n})=>n).filter(n=>!N(n))}async function Oe(e,t,n){for(let{values:o}of n.filter(({blocked:i})=>!i))await e(`ALTER TABLE ${R(t)} SET ("blocks.write" = true, ${v} = '')`,o)}async function ae(e,t,n=[]){
    let[o,i]=[t.split("."),"table_schema = ? AND table_name = ?"],[l]=await e(`SELECT partitioned_by AS columns FROM information_schema.tables WHERE ${i}`,o),r=l?.columns;if(!r)return[];let s=(await e(`SELECT partition_ident AS ident, ${_(r)} AS "values" ${Y} AND ${i} ORDER BY 1`,o)).filter(({ident:a})=>!n.some(u=>u.ident===a));for(let{values:a}of s)await e(`ALTER TABLE ${R({path:o,columns:r})} RESET \
    ("blocks.write", ${v})`,a).catch(G);return s.length>0&&$.info(`Lifted the write block of ${s.length} partition(s) of ${t}.`),s.map(({ident:a})=>a)}async function ve(e){await U(e),await M(e);let t=(e.config.lifecycle??[]).filter(o=>w(o)?.archive).map(y),n=(await ie(e)).filter(o=>!t.includes(o));n.length!==0&&await q(e,"lifecycle",async()=>{for(let o of n)await ae(e.sql,o)})}var K=/[ \r\n\t]+|--[^\r\n]*|\/\*|[eE]?'|\$(?:[a-zA-Z_][\w@]*)?\$|\w[\w@]*|[^]/uy;function re(e,t){for(let n=t;n<e.length;n++)if(e[n]==="\\")for(;e[n]==="\\";)n++;else if(e[n]==="'"&&e[++n]!=="'")return n;return-1}function se(e,t,n){if(/^e'$/i.test(t))return re(e,n);let o=t==="/*"?"*/":t,i=e.indexOf(o,n);for(;i>=0&&o.length===1&&e[i+1]===o;)i=e.indexOf(o,i+2);return i<0?i:i+o.length}function le(e){
    return/^[ \r\n\t]/.test(e)?"space":/^(--|\/\*)/.test(e)?"comment":/'$|^\$./.test(e)?"string":/^["`]/.test(e)?"name":/^\w/.test(e)?"word":"symbol"}function*V(e){for(let t=0,n=1;t<e.length;){K.lastIndex=t;let o=K.exec(e)[0],i=le(o),r=i==="string"||i==="name"||o==="/*"?se(e,o,t+o.length):t+o.length;if(r<0)return yield{kind:"unclosed",text:o,at:t,line:n};for(yield{kind:i,text:e.slice(t,r),at:t,line:n};t<
    r;t++)e[t]===`
    `&&n++}}var z=({kind:e})=>e==="space"||e==="comment";var ce=/^(<[><=]|[>!]=|!~|~\*|\|\||&&)$/,fe=(e,t)=>/^[([.:]$/.test(e.text)||/^[)[\].,:]$/.test(t.text)||e.at+1===t.at&&ce.test(e.text+t.text);function me({sql:e}){let t=[...V(e)].filter(n=>!z(n));return t.map((n,o)=>(o===0||fe(t[o-1],n)?"":" ")+n.text).join("")}var A=new WeakMap;function J(e){return A.has(e)||A.set(e,k(me(e))),A.get(e)}var Z=({sql:e})=>k(e),De=(e,t)=>e!==void 0&&(t===J(e)||t===Z(e)),
    Pe=e=>[k(e.map(J)),k(e.map(Z))];var Q=new WeakMap;async function Be(e,t,n,{partly:o=!1}={}){let{sql:i,clock:l,config:r}=e;if(!r.backup)return;let m=await E(i),s=m.tables.filter(d=>n.some(g=>g.join(".")===T(d))),{contents:a,lacking:u}=await I(i,m,s);if(u.length>0&&!(o&&a))throw new h({code:"tables-unreadable",tables:u});if(!a)return;if(u.length===0&&!s.some(d=>m.filled.includes(T(d)))){await i(`REFRESH TABLE ${s.map(({schema:g,name:ee})=>L(
    g,ee)).join(", ")}`);let{filled:d}=await E(i);if(!s.some(g=>d.includes(T(g))))return}let f=t.toLowerCase().replace(/[^\w-]/g,"_").slice(0,100),p=Q.get(l)??new Map,c=p.get(f)??new B;Q.set(l,p.set(f,c));let{name:X}=await c.take(e,r.backup.store,{kind:"safety",label:f,underLease:d=>d(),contents:()=>Promise.resolve({...a,lacks:u.length>0?"tables":void 0}),adopts:d=>d===f});return p.delete(f),X}export{U as a,ge as b,te as c,ye as d,ie as e,Oe as f,ae as g,ve as h,J as i,Z as j,De as k,Pe as l,Be as m};
  chunk-IZCEARPX.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{b as D}from"./chunk-VDJESBPP.mjs";import{b as j,c as q}from"./chunk-WHOTA4XS.mjs";import{a as W}from"./chunk-UKHMX5IH.mjs";import{c as G,e as R,h as B,i as N}from"./chunk-YZQ2LEP4.mjs";import{F as $,G as S,I as v,J as k}from"./chunk-JDVSSVID.mjs";import{g as A}from"./chunk-TPZZIJSM.mjs";var h="cluster.routing.allocation.awareness.attributes",U=(e,n)=>`SELECT table_schema AS "schema", table_name AS name, ${n} AS part, number_of_replicas AS replicas,
        settings['routing']['allocation'] AS filters FROM information_schema.${e} WHERE number_of_replicas IS NOT NULL`,H=async e=>[...await e(U("tables","''")),...await e(U("table_partitions","partition_ident"))],T=e=>Object.keys(e??{}).filter(n=>e[n]!=="");function se(e,n,t){let o=e[n];if(o===void 0)return n.startsWith("_")||!e._id?void 0:!1;let s=t.split(",").map(i=>i.trim().replace(/[^\w*]/g,"\\$&").
    replaceAll("*",".*"));return RegExp(`^(${s.join("|")})$`).test(o)}function L(e,n){let[t,o,s]=[e?.require,e?.include,e?.exclude].map(i=>T(i).map(l=>se(n,l,i[l])));return t.length>0?!t.includes(!1):o.length>0?o.some(i=>i!==!1):s.length>0&&!s.includes(!0)}var z=({filters:e=null},n)=>[e?.require,e?.include,e?.exclude].flatMap(T).length===0||L(e,n);function Y(e,{replicas:n}){let[t,o=t]=n.split("-").map(
    s=>s==="all"?1/0:Number(s));return 1+Math.max(t,Math.min(o,e-1))}var ie="routing.allocation.exclude._name",re=e=>/^data-(.+)-\d*$/.exec(e)?.[1],J=({filters:e})=>e?.exclude?._name??"";async function ae(e,n){let t=await e("SELECT id, name, attributes FROM sys.nodes ORDER BY name");return n.map(o=>{let s=t.find(i=>i.name===o);return{node_name:re(o),...s?.attributes,_name:o,_id:s?.attributes?s.id:void 0}})}async function le(e){let n=new Map;for(let t of["tables","t\
    able_partitions"]){let o=await e(`SELECT table_schema AS "schema", table_name AS name, settings['routing']['allocation'] AS filters FROM information_schema.${t}
           WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`);for(let s of o){let i=`${s.schema}.${s.name}`;n.has(i)||n.set(i,[]),n.get(i).push(s)}}return n}async function K(e,n,t){let o=new Set(["",...n,...t]),s=await ae(e,n),i=[];for(let[l,a]of await le(e)){let u=a.some(r=>J(r).split(",").some(m=>!o.has(m)));if(a.map(({filters:r})=>u||!r?r:{...r,exclude:null}).
    some(r=>s.some(m=>L(r,m)))&&i.push(l),u)continue;let p=a.some(({filters:r})=>T(r?.exclude).some(m=>m!=="_name"))?n.toSorted().join():"";a.some(r=>J(r)!==p)&&await e(`ALTER TABLE ${A(a[0].schema,a[0].name)} SET ("${ie}" = ?)`,[p])}return i}var I='"cluster.routing.allocation.exclude._name"',E=({nodePrefix:e,replicas:n})=>Array.from({length:n},(t,o)=>e+o),V=({groups:e},n)=>e.flatMap(E).includes(n),P=e=>E(e).slice(e.replicas-e.drain),M=e=>e.filter(({data:n})=>n).flatMap(P),ce=e=>e.flatMap(P);function de(e,n){let t=e.data?E(e).slice(0,e.replicas-e.drain):[],o=t.filter(s=>!n.includes(s));return t.length-o.length<2?o:[]}async function ue(e,n){
    if(n.length===0){await e(`RESET GLOBAL ${I}`);return}await e(`SET GLOBAL PERSISTENT ${I} = ?`,[n.join()]),(await R(e)).join()!==n.join()&&await e(`SET GLOBAL TRANSIENT ${I} = ?`,[n.join()])}async function X({config:e,kube:n},t){let o=e.groups.find(({nodePrefix:s})=>s===t.replace(/\d+$/,""));return o&&{...await n.get("StatefulSet",o.statefulSet),group:o}}async function fe(e,n,t){if(t.includes(n))return!0;
    let o=await X(e,n);return o!==void 0&&Math.max(o.spec.replicas,o.status.replicas)>o.group.replicas}async function ge(e,n){let t=[];for(let o of n.filter(s=>/^data-.+-\d+$/.test(s)&&!V(e.config,s))){let s=await X(e,o);(!s||s.spec.replicas<=s.group.replicas)&&t.push(o)}return t}async function me(e,n,t){let{sql:o,config:s}=e,i=await N.read(o,"drain"),l=await ge(e,t.filter(f=>!i.names.includes(f)));if(n.
    length+l.length+i.names.length===0)return{stopping:[],pinned:[]};let a=[...l],u=[];for(let f of i.names.filter(b=>!n.includes(b)))(!V(s,f)&&await fe(e,f,t)?a:u).push(f);let c=await R(o),g=[...n,...l].filter(f=>!c.includes(f));for(let f of g)await i.add(f);let p=s.groups.flatMap(f=>de(f,t)),r=p.length>0?g.filter(f=>n.includes(f)):[],m=f=>!r.includes(f),y=[...c.filter(f=>!u.includes(f)),...g.filter(
    m)];y.join()!==c.join()&&await ue(o,y);let x=await K(o,[...n.filter(m),...a],u);for(let f of u)await i.remove(f);if(r.length>0)throw new S({code:"drain-needs-nodes",nodes:p});return{stopping:a,pinned:x}}function pe(e,n){let t=e.flatMap(({decisions:o})=>o??[]).flatMap(({node_name:o,explanations:s})=>n(o)?s??[]:[]).map(o=>o.replace(/ \[\[.*/,""));return[...new Set(t)].slice(0,3).join("; ")}async function ye(e,n,t,o){
    let s=await e(`SELECT table_schema || '.' || table_name AS "table", current_state, decisions, explanation FROM sys.allocations WHERE node_id = ANY(?) LIMIT 200`,[n]),i=({explanation:c})=>!!c?.startsWith("cannot move shard"),l=s.filter(c=>c.current_state==="STARTED"&&(i(c)||o.includes(c.table)));if(s.length===0||l.length<s.length)return;let a=c=>[...new Set(c.map(g=>g.table))].sort();if(!s.every(i))
    return{code:"drain-overridden",nodes:t,tables:a(s.filter(c=>!i(c)))};let u=pe(s,c=>!t.includes(c));return{code:"drain-stuck",nodes:t,tables:a(s),detail:u}}async function we(e){(await e("SELECT 1 FROM sys.allocations WHERE current_state = 'RELOCATING' LIMIT 1")).length===0&&await e("ALTER CLUSTER REROUTE RETRY FAILED")}async function Se({sql:e,config:n},t,o,s){let i=o.filter(r=>t.includes(r.name)).
    map(r=>r.id),[{shards:l,unassigned:a}={shards:0,unassigned:0}]=await e("SELECT count(*) FILTER (WHERE node_id = ANY(?)) AS shards, count(*) FILTER (WHERE current_state IN ('UNASSIGNED', 'INITIALIZING')) AS unassigned FROM sys.allocations",[i]),u=n.groups.filter(r=>r.data).flatMap(E).filter(r=>!o.some(m=>m.name===r));if(l===0&&(a===0||u.length===0)){let r=u.filter(m=>t.includes(m));if(s.length>0&&r.
    length>0)throw new S({code:"drain-needs-nodes",nodes:r});if(s.length>0)throw new v({code:"drain-overridden",nodes:t,tables:s});return}if(u.length>0)throw new S({code:"drain-needs-nodes",nodes:u});if(await W(e))throw new S({code:"drain-paused",nodes:t});let{recovering:c}=await B(e),g=c?void 0:await ye(e,i,t,s),p=n.groups.some(({grow:r,autoGrow:m})=>r??m);throw p&&g?.code==="drain-stuck"&&g.detail.includes(
    "watermark")?new $(g,k):g?new v(g):(p&&!c&&await we(e),new S({code:"drain-moving",nodes:t,shards:l}))}async function he(e){let{groups:n}=e.config,t=[];for(let o of n.filter(s=>s!==j(n)))for(let s of P(o)){let i=await D(e,`${o.statefulSet}-${s.slice(o.nodePrefix.length)}`);q(i?.annotations)&&t.push(s)}if(t.length>0)throw new S({code:"drain-votes",nodes:t})}async function Ce(e){let{groups:n}=e.config,
    [t,o]=[M(n),ce(n)],s=await G(e.sql),{stopping:i,pinned:l}=await me(e,t,s.map(a=>a.name));if(t.length>0&&await Se(e,t,s,l),await he(e),i.length>0)throw new S({code:"nodes-stopping",nodes:i});return o.length>0?[{code:"drained",nodes:o}]:[]}var Ee={replicas:"0-1"};function Z(e,n,t,o){let s=[],i=(l,a)=>s.filter(({attributes:u})=>u[a]===l.attributes[a]).length<e/new Set(t.map(({attributes:u})=>u[a])).size;for(let l of n)o.every(a=>i(l,a))&&s.push(l);return Math.min(e,s.length)}async function be({sql:e,config:n},{always:t,wherePossible:o},s){let i=await e("SELECT id, name, attributes FROM sys.nodes WHERE name LIKE 'data-%' AND attribute\
    s['node_name'] IS NOT NULL"),l=d=>i.every(({attributes:w})=>w[d]);if(!t.every(l))return;let a=o.filter(l),u=(d,w=[])=>w.length>0||d.length<t.length?[...d,...w].join():void 0,c=d=>s.includes(d),g=M(n.groups),p=n.groups.filter(({data:d})=>d).flatMap(E);if(p.some(d=>!i.some(w=>w.name===d)))return u(g.length>0?t.filter(c):t,a.filter(c));if(a.length===0&&g.length===0)return;let r=[...g,...await R(e)],m=i.
    filter(({name:d})=>p.includes(d)&&!r.includes(d)),y=new Map((await H(e)).map(d=>[JSON.stringify([d.replicas,d.filters]),d])),x=(d,w,ee)=>[Ee,...y.values()].every(C=>{let O=m.filter(({id:ne,name:te,attributes:oe})=>z(C,{...oe,_name:te,_id:ne})),F=Y(O.length,C);return Z(F,O,i,d)>=Z(F,O,ee,w)}),f=i.filter(({name:d})=>p.includes(d)&&!g.includes(d)),b=x(t,t,f)?t:[],Q=[a,...a.map(d=>[d])];return u(b,Q.find(
    d=>x([...b,...d],b,i)))}async function Ae(e){let[n]=await e(`SELECT settings['cluster']['routing']['allocation']['awareness']['attributes'] AS "current" FROM sys.cluster`);return n?.current??[]}var _="chosen";async function We(e,n){let{sql:t,config:o}=e;if(!o.awareness&&!n?.names.includes(h))return;let s=n??await N.read(t,"setting"),i=()=>N.read(t,"awareness"),l=()=>i().then(y=>y.names.includes(_)?
    y.remove(_):void 0);if(!o.awareness)return l();let a=()=>t(`RESET GLOBAL ${A(h)}`),u=s.names.includes(h);u&&!(await i()).names.includes(_)&&await a();let c=await Ae(t),{always:g}=o.awareness,p=u||c.includes("host")?["zone","host"]:g,r=c.some(y=>!p.includes(y)),m=r?void 0:await be(e,o.awareness,c);m!==void 0?(await(await i()).add(_),await s.add(h),await t(`SET GLOBAL TRANSIENT ${A(h)} = ?`,[m])):u&&
    (r||await a(),await s.remove(h),await l())}export{h as a,T as b,ie as c,re as d,E as e,V as f,M as g,de as h,pe as i,Ce as j,We as k};
  chunk-JDVSSVID.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{e as v}from"./chunk-TPZZIJSM.mjs";var we={http:4200,transport:4300,postgres:5432,control:5050,metrics:7071};var $e={dataNodes:"CRATE_DATA_NODES",dataMajority:"CRATE_DATA_MAJORITY",initialMasters:"CRATE_INITIAL_MASTERS"};var ke="CRATE_CLUSTER_ID",S={converge:"cloud.crate.io/last-converge",backup:"cloud.crate.io/last-backup",goodBackup:"cloud.crate.io/last-good-backup",lifecycle:"cloud.crate.io/last-lifecycle",recovery:"cloud.crate.io/recovery",restore:"cloud.crate.io/restore",rollout:"cloud.crate.io/last-rollout",lease:"cloud.crate.io/turn"},Re="timeout-seconds",ve="config.json",Se=2,xe={backup:"cdk8s_backup_",history:"\
    cdk8s_history_",restore:"cdk8s_restore_"},Te="cloud.crate.io/rotated-for",Ee={name:"cloud.crate.io/cluster",namespace:"cloud.crate.io/cluster-namespace"};var x={converge:{source:"converge/index.ts",account:"tasks",live:!0},backup:{source:"backup/index.ts",account:"tasks",live:!0},lifecycle:{source:"lifecycle/index.ts",account:"tasks",live:!0},rollout:{source:"rollout/index.ts",account:"rollout",live:!0},schedule:{source:"migrations/schedule.ts",account:"tasks",live:!0},drill:{source:"drill/index.ts",account:"drill",live:!1}},Q=Object.keys(x),Z=e=>x[e]?.
    live!==!1,Ce=Q.filter(Z);var Oe="CRATE_HELD",De="CRATE_TRANSPORT_OPEN",ee=(e,t)=>`CRATE_${e}_${t}`.toUpperCase();function T(e,t,o=t!=="waiting"){let n=s=>({[ee(e,s)]:t===s?"true":null});return{data:{...n("waiting"),...(o||t==="failed")&&n("failed")}}}var E={DEBUG:0,INFO:1,WARN:2,WARNING:2,ERROR:3,CRITICAL:3},te=E[process.env.LOG_LEVEL?.toUpperCase()??""]??1;function h(e){return E[e]<te?()=>{}:t=>{process.stdout.write(`${new Date().toISOString()} ${e} ${t}
    `)}}var Ie={debug:h("DEBUG"),info:h("INFO"),warn:h("WARNING"),error:h("ERROR")},A=e=>e instanceof Error?e.message:String(e);var g=e=>e.split(/[.-]/).slice(0,3).map(Number);function f(e,t){let[o,n]=[g(e),g(t)],s=o.findIndex((d,l)=>d!==(n[l]??0));return s<0?0:o[s]-(n[s]??0)}var c=e=>g(e).slice(0,2).join("."),Le=(e,t)=>f(c(e),c(t))<0;function We(e,t){let[o=0,n=0]=g(e);return[`${o}.${n+1}`,`${o+1}.0`].includes(c(t))}var Me=({table:e})=>e.join("."),qe=e=>e?.dryRun?void 0:e?.steps.find(({drop:t})=>t),Ge=e=>f(e,c(e)==="5.10"?"5.10.1":"5.9.10")>=0,Ke=e=>c(e)==="6.0",C=["move","replicas","optimize","archive","drop"],Ue="cloud.crate.io/lifecycle-tables";var r=e=>e.slice(0,20).join(", ")+(e.length>20?" and more":""),m=(e,t,o=`${t}s`)=>`${e} ${e===1?t:o}`,O=e=>/^[\w.:/@=-]+$/.test(e)?e:`'${e.replaceAll("'","'\\''")}'`;var u=({type:e,place:t,secret:o})=>`the ${e} store ${o?`named in the Secret ${o}`:t}`,D="Open what is closed. For a lost shard, bring its node back, or run: cdk8s-cratedb restore --missing",oe="To start afresh and leave them as they are, give spec.backups another basePath.",_={"store-unusable":({store:e,detail:t})=>`${u(e)} cannot be used. Check its address, that it exists and has room, and the cr\
    edentials. CrateDB says: ${t}`,"store-slow":({store:e,detail:t})=>`${u(e)} takes too long to list its snapshots (${t}). Drop some of them.`,"list-unreadable":({store:e,detail:t})=>`the list of clusters in the folder _clusters of ${u(e)} cannot be read, and holds no data. Delete that folder, and the next backup writes it again. CrateDB says: ${t}`,"repository-in-use":({repository:e,detail:t})=>`the\
     repository ${e} is still in use: ${t}`,"backups-removed":()=>"the cluster has no backups any more","snapshot-running":({snapshot:e})=>`the snapshot ${e} is being taken`,"snapshots-busy":()=>"another snapshot is being taken or deleted","snapshot-taken":({snapshot:e})=>e,"snapshot-incomplete":({snapshot:e,state:t,detail:o})=>`the snapshot ${e} is ${t}, so nothing was deleted. ${o}`.trim(),"primarie\
    s-awaited":({tables:e})=>`${r(e)} lacks a primary shard, which may yet come back`,"primaries-missing":({tables:e})=>`no snapshot was taken and none deleted, because ${r(e)||"a table"} lacks a primary shard. Bring its node back, or run: cdk8s-cratedb restore --missing`,"backup-incomplete":({snapshot:e,tables:t})=>`${e} is incomplete. It lacks users, views and functions, and what is closed or has lo\
    st a shard of ${r(t)}. ${D}`,"tables-unreadable":({tables:e})=>`no snapshot can be taken of ${r(e)}, which is closed or has lost a shard. ${D}`,"blob-tables-skipped":({tables:e})=>`${r(e)} ${e.length===1?"is":"are"} not in the snapshot, because CrateDB leaves blob tables out. Copy the blobs in another way, and say so with backups.skipBlobTables: true.`,"snapshots-unreadable":({snapshots:e})=>`the \
    details of ${r(e)} cannot be read, so retention neither counts nor deletes them. If that lasts, remove them with DROP SNAPSHOT.`,"snapshot-not-found":({snapshot:e,tables:t,newest:o})=>`the store has no good snapshot "${e}"${t.length>0?` that holds ${r(t)}`:""}. `+(o.length>0?`Its newest are ${r(o.map(({name:n,state:s})=>`${n} (${s})`))}.`:"It is empty; check its address and basePath."),"latest-unk\
    nown":({snapshots:e,readable:t})=>`the details of ${r(e)} cannot be read, so the newest backup is not known. Repair the store${t?`, or name ${t} in place of "latest"`:", or name a snapshot"}.`,"histories-overlap":({snapshots:e})=>`two clusters have backed up to this store during the same time, so "latest" could mean either. Their newest backups are ${r(e)}. Give the name of the one that you want.`,
    "backups-found":({store:e,newest:t})=>`this cluster is blank, and ${u(e)} holds another cluster's backups, of which the newest is ${t}. No user, table or backup is made until you choose. To bring the data back, set cluster.restoreSnapshot: {snapshot: latest}. ${oe}`,"request-unfit":({newest:e,snapshot:t,why:o})=>`this cluster is blank, and its store holds another cluster's backups, of which the ne\
    west is ${e}. The file's request to restore "${t}" does not run, because ${o==="spent"?"an earlier cluster has had it":"it leaves out tables"}. To bring all data back, set cluster.restoreSnapshot: {snapshot: latest}. To run the request as it is, give spec.backups another basePath, and keep the present one under restoreSnapshot.`,"store-unknown":({store:e,detail:t})=>`this cluster is blank, and ${u(
    e)} cannot be read, so it may hold the backups of a lost cluster. No user or table is made until it can. Check its address, that it exists, and the credentials. If only its folder _clusters is damaged, give spec.backups another basePath, and restoreSnapshot the lost cluster's own folder. CrateDB says: ${t}`,"store-first":()=>"this blank cluster is held back until converge has found its store empty\
    , or has restored from it","passwords-renewed":({users:e})=>`the generated passwords of ${r(e)} are new if their Secrets were lost with the cluster. Restart the clients that have read the old ones.`,"restored-incomplete":({snapshot:e,whole:t})=>`${e} is incomplete, so the tables and partitions that were closed or had lost a shard have not come back.${t?` To get them from the last whole backup, run\
    : cdk8s-cratedb restore --snapshot ${t} --table TABLE`:""}`,"newer-incomplete":({snapshot:e})=>`the newer backup ${e} was passed over, because it is incomplete. To get a table's newer rows from it, run: cdk8s-cratedb restore --snapshot ${e} --table TABLE`};var I={"certificate-valid":({until:e})=>`the certificate is valid until ${e}`,"authority-replaced":({secret:e,from:t})=>`the Secret ${e} holds another authority, which signs the certificate from ${t}. By then, clients must have read ca.crt again. To keep the earlier authority, restore that Secret.`,"authority-unreadable":({secret:e})=>`the Secret ${e} does not hold the ca.key and ca.crt that conve\
    rge made. Restore it, or delete it and apply the manifests again for a new authority.`,"certificate-announced":()=>"the nodes get three minutes to trust the renewed certificate, before they serve it","certificate-pending":({name:e,hosts:t})=>`cert-manager has issued no certificate for ${r(t)} yet. The events of the Certificate ${e} say why.`};var N={"claim-unbound":({claim:e})=>`the claim ${e} is not bound`,"class-cannot-expand":({claim:e,size:t,storageClass:o})=>`the claim ${e} cannot grow to ${t}: its storage class "${o}" cannot expand. Set allowVolumeExpansion on the class, or remove growTo and autoGrow.`,"claim-refused":({claim:e,size:t,detail:o})=>`the claim ${e} cannot grow to ${t}: ${o}. Raise that limit, or lower growTo or auto\
    Grow.upTo.`,"claim-resizing":({claim:e,size:t,stage:o})=>o==="volume"?`the claim ${e} is growing to ${t}. If that takes long, its events say why.`:`the file system of the claim ${e} is growing to ${t}. If that takes long, its driver needs a restart of the pod.`,"resize-failed":({claim:e,size:t,stage:o,detail:n})=>`the claim ${e} has not grown to ${t}: ${n}. Kubernetes keeps trying.${o==="volume"?"\
     If the provider has no such size, lower autoGrow.upTo to one that it has.":""}`,"claim-not-disk":({claim:e,size:t})=>`the disk of the claim ${e} is filling, but its file system does not have the claim's ${t}, so a larger claim would not help. Make room on that storage, or remove autoGrow.`,"claims-at-cap":({claims:e})=>`${r(e)} should grow, but autoGrow.upTo allows no more`};var L={"drain-moving":({nodes:e,shards:t})=>`${t} shard(s) left on ${r(e)}`,"drain-paused":({nodes:e})=>`the drain of ${r(e)} goes on when the node that is restarting is back`,"drain-needs-nodes":({nodes:e})=>`${r(e)} must join before the drain can finish`,"drain-stuck":({nodes:e,tables:t,detail:o})=>`${r(e)} cannot be emptied: no other node takes the shards of ${r(t)}. CrateDB says: ${o}. Lower n\
    umber_of_replicas of those tables, make room on the other nodes, or remove drain.`,"drain-overridden":({nodes:e,tables:t})=>`${r(e)} cannot be emptied and kept empty: ${r(t)} has routing.allocation settings that override a drain. Reset its require, include and exclude._name; an exclude by another attribute can stay.`,"drain-votes":({nodes:e})=>`${r(e)} must restart without a vote before the drain \
    can finish`,drained:({nodes:e})=>`${r(e)} empty`,"nodes-stopping":({nodes:e})=>`${r(e)} still stopping`};var re={memory:"limits.memory",heap:"limits.memory or heap",disk:"disk.size"},W={"drill-starting":()=>"starting the throw-away node and reading the store","drill-restoring":({snapshot:e})=>`restoring ${e}`,"drill-querying":({snapshot:e})=>`running the queries on ${e}`,"drill-passed":({snapshot:e,tables:t,queries:o})=>`restored ${m(t,"table")} from ${e}, and ${m(o,"query","queries")} returned true`,
    "drill-removed":()=>"the cluster has no drill any more","drill-no-backup":()=>"the store holds no good backup of this cluster. Take one, and run the drill again.","drill-unreadable":({snapshot:e})=>`the newest backup, ${e}, is not in the store or cannot be read. Check the store and the drill's credentials, and take another backup.`,"drill-snapshot-gone":({snapshot:e})=>`${e} was deleted from the s\
    tore during the drill. Run it again.`,"drill-tables-missing":({snapshot:e,tables:t})=>`${e} does not bring back ${r(t)}`,"drill-shards-failed":({snapshot:e,tables:t,detail:o})=>`${r(t)} cannot be restored from ${e}. CrateDB says: ${o}`,"drill-rows-lost":({snapshot:e,tables:t})=>`${r(t)} came back empty from ${e}, and held rows when that backup began. Take another backup, and run the drill again.`,
    "drill-tables-emptied":({snapshot:e,tables:t})=>`${r(t)} came back empty from ${e}, and held rows in the last drill. If that is meant, run the drill again. Otherwise restore the rows from an older snapshot.`,"drill-stalled":({snapshot:e,tables:t})=>`${r(t)} cannot be restored from ${e}. CrateDB does not begin, which happens when a shard's list of files is missing or damaged.`,"drill-query-untrue":({
    position:e,query:t,answer:o})=>`query ${e} returned ${o}, not true: ${t}`,"drill-query-refused":({position:e,query:t,detail:o})=>`query ${e} failed: ${t}. CrateDB says: ${o}`,"drill-out-of":({resource:e})=>`the throw-away node ran out of ${e==="disk"?"disk space":e}. Raise ${re[e]} under backups.drill.resources, or list fewer tables.`,"drill-node-ended":({detail:e})=>`the throw-away node has stopp\
    ed: ${e}`,"drill-timeout":({minutes:e})=>`it did not end within ${m(e,"minute")}. Raise backups.drill.timeoutMinutes or its resources, or list fewer tables.`};var ne={move:["to move","moved"],replicas:["to get other replicas","given other replicas"],optimize:["to optimize","optimized"],archive:["to archive","archived"],drop:["to drop","dropped"]},B=(e,t)=>C.flatMap(o=>e[o]?`${e[o]} ${ne[o][t]}`:[]).join(", "),se=e=>B(e,1);function ae(e){let{partitions:t,dryRun:o,due:n,dropping:s,closed:d,ageless:l,misdated:p,unread:i,snapshot:w}=e,{undated:$,unfollowed:k,
    contradicted:R}=e;if(t===void 0)return"the table does not exist";let X=s?` (the periods that begin from ${s[0]} to ${s[1]})`:"";return[`${t} partition(s)`,`${o?"dry run, ":""}${B(n,0)||"nothing due"}${X}`,...d?[`${d} left alone because closed`]:[],...l?[`${l} left alone because NULL`]:[],...p?[`${p} kept because dated before 1971`]:[],...$?[`${$.partitions} left alone because not a date`]:[],...k?
    [`${k} kept until a later partition is as old`]:[],...R?[`${R} kept because of their rows' times`]:[],...i?[`${i.partitions} kept for the schedule ${i.schedules.join(" and ")}`]:[],...w?[`saved before its first drop in ${w}`]:[]].join(", ")}var P=({table:e,partition:t,columns:o})=>`the partition ${JSON.stringify(t)} of ${e} is not dropped, because it has a row whose ${o.join(" or ")}`,M={"table-te\
    nded":e=>`${e.table}: ${[se(e.done),ae(e)].filter(Boolean).join(", now ")}`,"not-partitioned-by":({table:e,column:t,columns:o})=>`${e} is left alone, because it is not partitioned by ${t}. `+(o.length>0?`Its partition columns are ${o.join(", ")}.`:"It has no partitions."),"period-unknown":({table:e,column:t,detail:o})=>`${e} is left alone, because the period of ${t} cannot be told: ${o}. Only date\
    _trunc or date_bin of a timestamp proves one. State it in the rule, as in period: month.`,"time-column-unknown":({table:e,column:t,columns:o})=>`${e} is left alone, because it has no timestamp or bigint column ${t}. Remove the rule's timeColumn${o.length>0?`, or write one of: ${o.join(", ")}`:""}.`,"values-undated":({table:e,column:t,detail:o})=>`${e} is left alone, because no value of ${t} is a d\
    ate from 1971 on. One is "${o}". A value needs its year first, as in 2026-05-17, 202605 or 2026-W20, or has to be milliseconds. For other tables, use a schedule with DELETE.`,"period-contradicted":e=>`${P(e)} is ${e.time}, after the period that the rule states. Give the rule a longer period, or name the column with the rows' time as timeColumn. If that row is wrong, correct or delete it.`,"rows-un\
    dated":e=>`${P(e)} is NULL or before 1971, and so tells no age. Correct or delete such rows, or name another column as timeColumn. If the partition column is the rows' only time, name that.`,"rule-tables-absent":({tables:e})=>`there is no table ${e.join(", ")} yet. If no migration or application is to create it, correct the rule's table, whose capitals count.`,"lifecycle-after-restore":()=>"no par\
    tition is touched until the restore has succeeded","backup-first":()=>"a backup that is waiting goes first","more-due":({table:e})=>`more partitions of ${e} are due`,"archive-incomplete":({table:e,snapshot:t,detail:o})=>`the archive ${t} is not whole, so its partitions of ${e} were not dropped: ${o}`,"archive-reading":({snapshot:e})=>`${e??"an archive"} is being read back`,"archive-damaged":({table:e,
    snapshot:t,detail:o})=>`the archive ${t} cannot be restored, so its partitions of ${e} were not dropped. Files of the store are missing or damaged, and backups share them. Put them back, or give backups another basePath, where all is written afresh. The cause: ${o}`,"archive-unplaced":({table:e,snapshot:t,detail:o})=>`the archive ${t} cannot be read back, so its partitions of ${e} were not dropped\
    . That needs a place for a second copy of one partition. Grow the disks, raise cluster.max_shards_per_node, or reset the routing.allocation setting that no node meets. CrateDB says: ${o}`,"archive-needs-upgrade":({node:e})=>`nothing is archived until ${e} runs CrateDB 5.9.10, or 5.10.1 or later, which can read an archive back`,"archive-would-expire":({node:e})=>`the partitions that are due stay un\
    til ${e} runs CrateDB 6.1, since no later release can restore an archive of 6.0`,"rule-table-gone":({table:e})=>`${e} no longer exists, so its rule does nothing. If it was renamed, give the rule the new name. Otherwise remove the rule.`,"roll-up-running":({schedule:e})=>`the schedule ${e}, which is running, goes first`,"archive-unsettled":({table:e})=>`a partition of ${e} is not dropped yet, becau\
    se it is still being written to`,"tier-absent":({table:e,group:t})=>`no partition of ${e} is sent to the group ${t}, because too few of its nodes can take shards`,"partitions-moving":({table:e,partitions:t})=>`${t} partition(s) of ${e} are moving`,"move-stuck":({table:e,detail:t})=>`partitions of ${e} cannot move. Give their group more nodes or room, or lower replicas. CrateDB says: ${t}`,"move-ov\
    erridden":({table:e,attribute:t})=>`partitions of ${e} do not move, because its routing.allocation.require or include of ${t} overrides the move. Reset that setting, or use exclude in its place.`,optimizing:({table:e})=>`${e} waits for a partition to be optimized`};var ie=["statement-failed","statement-unknown","assertion-failed","name-of-table","function-kept","count-failed","migration-changed","migration-out-of-order","baseline-needed"],st=e=>ie.some(t=>t===e.code),de=10,y=(e,t)=>`add {id: ${e}, as: ${t}} to migrations.resolve`,q=e=>e?`Look at the database. Then ${y(e,"done")} to go on after it, or the same with "as: retry" to send it again.`:"The next run\
     starts afresh.",G={migrated:({version:e})=>`at version ${e}`,"statement-running":({place:e})=>`the statement at ${e} is running`,"statement-next":({place:e})=>`the statement at ${e} is next`,"statement-failed":({place:e,id:t,detail:o})=>`the statement at ${e} failed (${o}). Rows that it has written stay. ${q(t)}${t?" A corrected statement runs without either.":""}`,"statement-unknown":({place:e,id:t})=>`\
    the statement at ${e} was started, and may have done all, some or none of its work. ${q(t)}`,"assertion-failed":({place:e,detail:t})=>`the assertion at ${e} does not hold (${t}). Each later run checks it again.`,"name-of-table":({place:e,table:t})=>`the statement at ${e} is not sent, because it would take the name of the table ${t}. Correct the statement, or rename that table.`,"function-kept":({place:e,
    detail:t})=>`the function at ${e} keeps its old body. This CrateDB replaces a function only if it can be dropped first (${t}). Give the new function another name.`,"rows-unreachable":({place:e,tables:t})=>`the statement at ${e} is not sent, because ${t.join(", ")} lacks a shard, whose rows it could miss. Bring that shard's node back, or run: cdk8s-cratedb restore --missing`,"count-failed":({place:e,
    detail:t})=>`the rows of the statement at ${e} cannot be counted (${t}), so it is not sent. Correct the statement or those rows. Each later run tries again.`,"rows-unconfirmed":({place:e,detail:t})=>`nothing confirms that the statement at ${e} skipped no row (${t}). An assertion after it can.`,"statement-saved":({place:e,snapshot:t,tables:o})=>`to get back the rows from before the statement at ${e}\
    , run ${o.map(n=>`restore --table ${O(n)} --snapshot ${t}`).join(" and ")}${o.length<de?"":", and likewise for any other table of that snapshot"}`,"migration-changed":({file:e,id:t})=>`${e} differs from what has run under its version. Put it back, and write the change as a new file. To count it as applied as it stands, as when it was only reformatted since release 0.2.0 ran it, ${y(t,"done")}.`,"m\
    igration-out-of-order":({file:e,id:t,version:o})=>`${e} has statements that have not run, but version ${o} has. Move them to a new last file. To count the file as applied, ${y(t,"done")}.`,"baseline-needed":({tables:e})=>`there are tables, such as ${e.join(", ")}, and no ledger says which migrations they have had. Set migrations.baseline to the version of the last one, or to 0 for none.`,"baseline\
    -spent":()=>"the ledger has begun, so remove migrations.baseline. After a restore of tables alone, it would run old files again.","owns-views":({name:e,views:t})=>`the user ${e} has lost its password, and may only read. It stays because a view works with its owner's privileges. Drop ${t.join(", ")}, or create each again in a migration with CREATE OR REPLACE VIEW. A later run then drops the user.`,
    "sql-login-refused":({detail:e})=>`the user cdk8s_sql cannot log in on its node's loopback (${e}). Check your auth.host_based settings.`,"sql-after-restore":()=>"the restore has to succeed first","migrations-first":()=>"the migrations have to finish first","schedule-removed":()=>"the cluster no longer has this schedule","schedule-ran":({rows:e})=>`${e} row(s) written`};var le=/routing\.allocation\.(require|include|exclude)/,ce=/watermark|No space left/,K={"restore-first":()=>"the restore into this blank cluster has to succeed first","restore-claimed":()=>"another run is starting the restore","restore-awaits-disks":()=>"the restore begins when the disks have kept their size for a minute","restore-running":({snapshot:e})=>`restoring ${e}`,"restore-copying":({table:e})=>`\
    copying the restored rows into ${e}`,restored:({snapshot:e})=>`restored ${e}`,"restore-spent":({snapshot:e})=>`the request to restore "${e}" has already run or failed, on this cluster or on one before it, and does not run again. To restore again, name another snapshot.`,"restore-closed":({snapshot:e,detail:t})=>`the request to restore "${e}" has failed, and does not run again by itself. To try aga\
    in, change it, or apply the file once without restoreSnapshot and then with it.${t&&` It failed because: ${t}`}`,"restore-would-overwrite":({table:e})=>`the snapshot has a foreign table or a view named ${e}, and CrateDB would write it over what has that name now. Name a newer snapshot, or give ${e} another name with ALTER TABLE \u2026 RENAME TO until the restore is done.`,"restore-tables-exist":({
    tables:e})=>`${r(e)} already exist, and a restore never overwrites a table. List the others under tables, give these another name with ALTER TABLE \u2026 RENAME TO, or use the restore command, which restores a table beside the live one.`,"restore-has-rows":({pieces:e})=>`${r(e)} has rows, and a restore never overwrites those. The restore command replaces a partition that has lost a shard, and with\
     --as it restores any partition into a table of its own.`,"restore-columns":({table:e,columns:t})=>t.length>0?`${e} is partitioned by ${t.join(", ")}. Give a value for each of those columns, in that order.`:`${e} is not partitioned.`,"restore-columns-moved":({table:e,gone:t,added:o})=>`since the snapshot, ${e} has lost ${r(t)} and gained ${r(o)}, so the restored rows would lack the values of a ren\
    amed column. Add ${r(t)} again with ALTER TABLE \u2026 ADD COLUMN, and restore again. Then move the values with UPDATE if you need them.`,"restore-incomplete":({tables:e,detail:t})=>`${r(e)} did not come back whole: ${t.replace(/\.$/,"")}. ${le.test(t)?"A table is pinned to nodes that this cluster does not have. Add a group of that name, and restore again.":ce.test(t)?"The disks need more room. Gr\
    ow them with growTo, and restore again.":"Repair the store and restore again, or name another snapshot."}`,"restore-rows-refused":({table:e,wanted:t,found:o})=>`only ${o} of ${t} restored rows fit the columns and constraints that ${e} has now. A closed partition takes none. With --as, the restore command brings them all back into a table of their own.`,"restore-functions-missing":({functions:e})=>`\
    a restored table calls ${r(e)}, which neither the cluster nor the snapshot has. Run CREATE FUNCTION for that, and restore again.`,"restore-blocked":({tables:e})=>`writes to ${r(e)} are blocked, in the table or in some of its partitions. To allow them: ALTER TABLE \u2026 SET ("blocks.write" = false).`,"restore-archive-ruled":({table:e})=>`the lifecycle rule of ${e} would drop the archive's partitio\
    ns again. The restore command brings an archive back under a name of its own.`,"restore-tables-only":({snapshot:e})=>`${e} holds only tables, and no users, settings, views or functions.`,"restore-left-out":({section:e})=>`the cluster has ${e} of its own, so those of the snapshot were left out. To replace them, restore with sections: [${e}].`};var U={"rollout-unapplied":({statefulSet:e})=>`the StatefulSet ${e} is not yet that of this commit`,"rollout-replacing":({pod:e,left:t,broken:o})=>`replacing ${e}${o?", which an earlier commit broke":""}, with ${t} more to go`,"rollout-window":({window:{cron:e,timeZone:t},opens:o})=>`the rollout window ("${e}" in ${t}) is closed${o?` until ${o}`:""}`,"rollout-nodes-down":({nodes:e})=>`${r(e)} must\
     be in the cluster and ready first`,"rollout-scaling":({statefulSet:e})=>`the surplus pods of ${e} must stop first`,"rollout-red":({tables:e})=>`no node stops while ${r(e)} lacks a primary shard`,"rollout-recovering":()=>"no node stops while shards are recovering","rollout-only-copy":({node:e,tables:t})=>`${e} is next, but has the only started copy of a shard of ${r(t)}. A replica has a place, and\
     has not started there; sys.allocations says why.`,"rollout-draining":({node:e})=>`${e} is next, but its drain has not finished`,"rollout-votes":({node:e,nodes:t})=>`${e} keeps its vote until ${r(t)} can take it, as master-eligible and ready`,"rollout-few-voters":({node:e})=>`${e} keeps its vote, since fewer than three master-eligible nodes would be left. Raise their replicas.`,"rollout-disks-full":({
    nodes:e})=>`no node stops while a disk of ${r(e)} is above a watermark, where it would get no replicas back. Free some space, or set growTo.`,"rollout-budget":({pod:e})=>`${e} is next, but a disruption budget does not allow that now`,"rollout-downgrade":({nodes:e,to:t})=>`${r(e)} already ran a newer minor version, whose disks ${t} cannot read. No pod was replaced; set the version back.`,"rollout-u\
    nreplicated":({tables:e})=>`there are no replicas of ${r(e)}, or none with a place, so a part of each is away while its node restarts`,"upgrade-skips":({from:e,to:t})=>`a node still runs ${e}, and ${t} is not the next minor version`,"upgrade-unchecked":()=>"the same commit changes how the tasks reach the nodes, so the running ones cannot be checked. Make that change on the old version first.","upg\
    rade-old-tables":({to:e,tables:t})=>`${e} cannot read ${r(t)}, created two major versions earlier. Copy the rows into new tables, and drop the old ones.`,"upgrade-refused":({from:e,to:t,reason:o})=>`the upgrade from ${e} to ${t} is refused: ${o}`};var j={"grant-waiting":({relations:e})=>`no grants yet on ${r(e)}, which do not exist; a later run adds them`,"grant-denied":({name:e,privileges:t})=>`${e} is not granted ${r(t)}, because a DENY forbids it. To lift the DENY, REVOKE that privilege by SQL.`,"change-refused":({name:e,change:t,detail:o})=>`CrateDB refuses to ${t} for ${e}: ${o}`,"name-taken":({name:e,existing:t})=>`${e} exists as a ${t}\
    . Drop it, or give the ${t==="user"?"role":"user"} another name.`,"not-dropped":({name:e,kind:t,detail:o})=>`the ${t} ${e} has lost all access, and a later run drops it once CrateDB allows that: ${o}`,"connection-unwritable":({name:e,secret:t,detail:o})=>`the connection Secret ${t} of ${e} cannot be written. Check that its namespace exists, and that the Secret, Role and RoleBinding of the manifest\
    s were applied there. Kubernetes says: ${o}`,"connection-waiting":({name:e,secret:t})=>`the connection Secret ${t} of ${e} is filled once all migrations have been applied`,"connection-foreign":({name:e,secret:t})=>`the connection Secret ${t} of ${e} is left alone, because its labels do not name this cluster. If another cluster renders it too, give each its own name. Otherwise apply the manifests a\
    gain.`};var ue={"secret-missing":({name:e,key:t})=>`the Secret ${e} ${t?`has no value under "${t}"`:"does not exist"}`,"object-missing":({kind:e,name:t})=>`the ${e} ${t} does not exist`,"api-refused":({detail:e})=>e,"sql-refused":({detail:e})=>e,unexpected:({detail:e})=>e,"turn-taken":({by:e})=>`${e?`a ${e} task`:"a statement of another task"} has to finish first`,"config-changed":()=>"the configuration h\
    as changed","dns-failed":({host:e,detail:t})=>`the cluster is not available: ${e} has no address (${t}). Either no pod is running, or the name cannot be looked up.`,"cluster-unreachable":({detail:e})=>`the cluster is not available: ${e}`,"no-master":()=>"the cluster is not available: it has no master","transport-open":()=>"any pod can join the cluster as a node, and then read and change all data: \
    port 4300 has no login, and a task's pod got through to it. Keep networkPolicy on, under a network plugin that enforces it, and let no other policy open that port. Or suspend the cluster, and resume it with cluster.ssl.nodeToNode.","state-not-recovered":()=>"the cluster is not available: it waits for its data nodes",...N,...I,...j,...L,..._,...K,...W,...U,...M,...G};function b(e){let t=ue[e.code];
    return t?t(e):JSON.stringify(e)}var z=e=>e.flatMap(({step:t,reasons:o})=>o.map(n=>`${t}: ${b(n)}`));var a=class extends Error{reason;tries;constructor(t,o){super(b(t)),this.reason=t,this.tries=o}},F=class extends a{constructor(t){super(t,1/0)}},V=class extends a{constructor(t){super(t,1)}},Y=class extends a{constructor(t){super(t,5)}},pe=15,he=({code:e})=>String(e).startsWith("4")?3:7;function H(e){return e instanceof a?[e]:e instanceof AggregateError?e.errors.flatMap(H):e instanceof v?[new a({code:"\
    sql-refused",detail:e.message},he(e))]:[new a({code:"unexpected",detail:A(e)},pe)]}var ge=3,J=class{stepErrors=[];async run(t){try{return await t(),!0}catch(o){return this.stepErrors.push(...H(o)),this.stepErrors.filter(({reason:n})=>n.code==="unexpected").length>=ge&&this.finish(),!1}}finish(){if(this.stepErrors.length>0)throw new AggregateError(this.stepErrors)}};var me=50,fe=600,_t=500,ye=50,be=10;async function It({clock:e},t){for(let o=1;;await e.sleep(o++*ye))try{return await t()}catch(n){let s=n instanceof a?n.reason:void 0;if(s?.code!=="api-refused"||s.status!==409||o===be)throw n}}function Nt({kube:e,config:t},o,n,s){return e.patch("ConfigMap",t.stateConfigMap,{metadata:{resourceVersion:s,annotations:{[o]:n&&JSON.stringify(n)}}})}function Lt({kube:e,
    config:t},o,n,s){return e.patch("ConfigMap",t.stateConfigMap,{metadata:{annotations:{[S[o]]:JSON.stringify(n)}},...T(o,n.result,s)})}async function Wt({kube:e,config:t},o){let{metadata:n}=await e.get("ConfigMap",t.stateConfigMap),s=n.annotations?.[o];return{value:s?JSON.parse(s):void 0,version:n.resourceVersion}}function Pt({kube:e,config:t,clock:o},n,s){let d=JSON.parse(JSON.stringify(s),(p,i)=>p===
    "detail"?e.redacted(String(i)).replace(/\s+/g," ").slice(0,fe):Array.isArray(i)?i.slice(0,me):i),l=new Date(o.now()).toISOString();return{result:n,message:z(d).join(`
    `),revision:t.revision,at:l,steps:d}}export{we as a,$e as b,ke as c,S as d,Re as e,ve as f,Se as g,xe as h,Te as i,Ee as j,x as k,Q as l,Oe as m,De as n,ee as o,Ie as p,A as q,c as r,Le as s,We as t,Me as u,qe as v,Ge as w,Ke as x,C as y,Ue as z,st as A,de as B,le as C,ce as D,b as E,a as F,F as G,V as H,Y as I,pe as J,he as K,H as L,J as M,_t as N,It as O,Nt as P,Lt as Q,Wt as R,Pt as S};
  chunk-L255JKUB.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{p as t,q as e}from"./chunk-JDVSSVID.mjs";function s(o){t.error(`This pod started without code that it needs, so it makes way for another: ${e(o)}`),process.exit(1)}export{s as a};
  chunk-LRDDPJGF.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{g as st,i as ct,k as N,l as ut,m as mt}from"./chunk-AFX5HXY5.mjs";import{a as at}from"./chunk-ZJPQTVV5.mjs";import{d as W,q as y,r as R,v as G,w as D,x as b}from"./chunk-YZQ2LEP4.mjs";import{B as rt,F as it,G as _,H as T,I as S,p as q,q as et,u as nt}from"./chunk-JDVSSVID.mjs";import{d as $,e as x,g as w,i as v,l as ot}from"./chunk-TPZZIJSM.mjs";var h=`${R}.ledger`,X=["series","step","attempt","checksum","state","place","ticket","expects","writes","snapshot","saved"],lt=`SELECT *, now()::BIGINT - ended::BIGINT AS age FROM ${h}`,A=({series:t,step:e,attempt:n})=>`${t}/${e}/${n}`;async function dt(t){await t(`CREATE TABLE IF NOT EXISTS ${h} (id TEXT PRIMARY KEY, series TEXT, step INT, attempt INT, checksum TEXT,
         state TEXT, place TEXT, ticket TEXT, expects TEXT, writes TEXT, answer TEXT, row_count BIGINT, error TEXT,
         started TIMESTAMPTZ DEFAULT now(), ended TIMESTAMPTZ) CLUSTERED INTO 1 SHARDS`);let[e]=await t("SELECT 1 FROM information_schema.columns WHERE table_schema = ? AND table_name = 'ledger' AND column_name = 'saved'",[R]);e||await t(`ALTER TABLE ${h} ADD COLUMN snapshot TEXT, ADD COLUMN saved TEXT[]`)}var Ut=v($.relationUnknown,$.schemaUnknown);function P(t,e){return t(`REFRESH TABLE ${h}`).then(
    ()=>t(`${lt} WHERE series LIKE ? ORDER BY attempt, id`,[e])).catch(Ut)}var O=async(t,e)=>(await t(`${lt} WHERE id = ?`,[A(e)]))[0]??e;async function F(t,e){return(await t(`INSERT INTO ${h} (id, ${X.join(", ")}) VALUES (?${", ?".repeat(X.length)}) ON CONFLICT DO NOTHING RETURNING id`,[A(e),...X.map(r=>e[r]??null)])).length>0}var ft=(t,e,{state:n,row_count:r,error:o})=>t(`UPDATE ${h} SET state = ?, \
    row_count = ?, error = ?, answer = NULL, ended = now() WHERE id = ?`,[n,r??null,o??null,A(e)]),L=(t,e)=>t(`DELETE FROM ${h} WHERE id = ?`,[A(e)]);var pt="dropped";async function Et(t,e){return(await t(`SELECT specific_name FROM information_schema.routines WHERE routine_schema = ? AND routine_name = ?
         GROUP BY 1 HAVING count(*) > 1 ORDER BY 1`,e)).length>0}async function wt(t,{place:e},n){let{path:r,replaces:o}=n.defines;if(!(!o||!await Et(t,r)))return await t(`DROP FUNCTION IF EXISTS ${n.sql.slice(o[0],o[1])}`).catch(i=>{throw i instanceof x?new S({code:"function-kept",place:e,detail:i.message}):i}),pt}async function yt(t,e,{defines:n}){if(!(!n||e.expects===pt||!await Et(t,n.path)))return n.
    replaces?{state:"void"}:{state:"failed",error:"the function exists, and keeps its old body. Write CREATE OR REPLACE FUNCTION"}}var gt=({ticket:t})=>`${ot} ${t} */`,Bt=10;async function U({sqlWithin:t},e,n,r){await t(Bt)(`UPDATE ${h} SET answer = $2, ended = now() WHERE id = $1`,[A(n)],{...e,stmt:`${gt(n)} ${r}`}).catch(o=>q.info(`No answer yet to the statement at ${n.place}: ${et(o)}`))}var C=({expects:t})=>t==="true",Wt=/^(password authentication failed|No valid auth\.host_based)/,Gt=1e3;function j(t){try{return JSON.parse(
    t)}catch{return t.startsWith('{"error"')?{error:{message:t}}:void 0}}var H=(t,e)=>({state:C(t)?"void":"failed",error:e.slice(0,Gt)}),Q=({answer:t})=>Buffer.from(t??"","base64").toString();function Xt(t){return t?/^\[\[(false|null)]]$/.test(JSON.stringify(t))?JSON.stringify(t):t.length===1?"a row that is not one boolean":`${t.length} rows`:"many rows"}function St(t){let e=Q(t);if(Wt.test(e))return{
    state:"void",error:e.trim()};let{error:n,rows:r,rowcount:o}=j(e)??{};if(n)return H(t,n.message);if(C(t)&&e!=="")return JSON.stringify(r)==="[[true]]"?{state:"done",row_count:1}:H(t,`it returned ${Xt(r)}`);if(o!==void 0)return Number(t.expects)>0&&o!==Number(t.expects)?{...H(t,`it wrote ${o} of its ${t.expects} rows`),row_count:o}:{state:"done",row_count:o}}var ht=(t,e,n)=>t(`${e} WHERE username = \
    ? AND stmt LIKE ?`,[y,`${gt(n)}%`]);async function k(t,e){if(!e.answer&&(await ht(t,"SELECT id FROM sys.jobs",e)).length>0)throw new _({code:"statement-running",place:e.place})}async function Tt(t,e){let n=St(await O(t,e));if(n)return n;await k(t,e);let[r]=await ht(t,"SELECT error FROM sys.jobs_log",e),o=St(await O(t,e));return o||(r?.error?H(e,r.error):C(e)?{state:"void"}:r&&!e.expects?{state:"do\
    ne"}:void 0)}async function Y(t){return(await t(`SELECT [table_schema, table_name] AS path FROM information_schema.tables WHERE table_type = 'BASE TABLE'
         AND table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', ?) ORDER BY table_schema, table_name`,[R])).map(({path:n})=>n)}var B=(t,e)=>t(`REFRESH TABLE ${e}`).catch(n=>{if(!(n instanceof x&&String(n.code).startsWith("4")))throw n});async function J(t,e){return(await t("SELECT 1 FROM information_schema.tables WHERE table_schema = ? AND table_name = ? AND table_type != 'VIEW'",e)).length>
    0}async function Rt(t,{place:e},{takes:n}){if(n&&await J(t,n))throw new T({code:"name-of-table",place:e,table:n.join(".")})}async function bt(t,{series:e,step:n,checksum:r},{risks:o,spares:i}){let{sql:a,config:c}=t;if(!o||!c.backup)return{};let m=(await Y(a)).filter(s=>s[0]!=="blob"&&o.some(f=>f.every((E,p)=>E===s[p]))),l=`${e}-${n}-${r.slice(0,4)}`.toLowerCase().replaceAll(".","_");if(m.length===
    0)return{};let u=await mt(t,l,m,{partly:i}).catch(s=>{if(!(i&&s instanceof it&&s.reason.code==="tables-unreadable"))throw s}),d=s=>/^[a-z_][a-z\d_]*$/.test(s)?s:w(s);return u?{snapshot:u,saved:m.slice(0,rt).map(s=>s.map(d).join("."))}:{}}var jt=/^(text|boolean|smallint|integer|bigint|ip|uuid|timestamp .*)$/;async function Qt(t,e,n,r){let o=(s,f)=>t(`SELECT ${s} FROM information_schema.${f} WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position`,n),i=(await o("column_name AS name","key_column_usage")).map(({name:s})=>s);if(i.every(s=>s==="_id"))return`(${e}) AS q`;let a=await o("column_name AS name, data_type AS type",
    "columns"),c=r??a.map(({name:s})=>s).filter(s=>!s.includes("[")),m=a.filter(({name:s,type:f})=>i.includes(s)&&c.includes(s)&&jt.test(f));if(m.length===0)return;let l=c.slice(0,Math.max(...m.map(({name:s})=>c.indexOf(s)))+1),u=m.map(({name:s,type:f})=>`try_cast(${w(s)} AS ${f}) AS ${w(s)}`),d=m.map(({name:s})=>`k.${w(s)} = t.${w(s)}`);return`(SELECT DISTINCT ${u.join(", ")} FROM (${e}) AS q (${l.map(
    s=>w(s)).join(", ")})) AS k
        LEFT JOIN ${w(...n)} AS t ON ${d.join(" AND ")} WHERE t.${w(m[0].name)} IS NULL`}async function I(t,e){let{spans:n,kind:r,columns:o}=e.source,[i,a]=[e.sql.slice(n[0],n[1]),e.sql.slice(n[2],n[3])],c=r==="keep"?await Qt(t,i,e.writes,o):r==="update"?`${i} ${a}`:`(${i}) AS q`;return c?V(t,`SELECT count(*) FROM ${c}`):void 0}async function V(t,e){let[n]=await t(`EXPLAIN (COSTS FALSE) ${e}`).catch(i=>{
    if(i instanceof x)return[];throw i});if(!n)return;let r=String(Object.values(n)[0]),o=i=>i.replaceAll('"',"");return{query:e,plan:r,tables:(await Y(t)).filter(i=>o(r).includes(o(`[${i.join(".")} |`)))}}async function Yt(t,e){return e.source?(await I(t,e))?.tables??[]:e.expects===!0?(await V(t,e.sql))?.tables??[]:[]}async function Ot(t,{place:e},n){let{expects:r,writes:o}=n;if(!o&&r!==!0)return;let i=await t(`SELECT DISTINCT table_schema || '.' || table_name AS name FROM sys.allocations
         WHERE "primary" AND current_state NOT IN ('STARTED', 'RELOCATING') ORDER BY 1`);if(i.length===0)return;let a=[o,...await Yt(t,n)].map(m=>m?.join(".")),c=i.map(({name:m})=>m).filter(m=>a.includes(m));if(c.length>0)throw new S({code:"rows-unreachable",place:e,tables:c})}async function xt({sql:t,config:e},{writes:n}){let r=n?.join(".");r&&e.lifecycle?.some(o=>nt(o)===r)&&await st(t,r)}async function At(t,e){let{counted:n,written:r,before:o,after:i,readsItself:a,isSimple:c,drifts:m}=t,l=n-r,u=a?r:0,d=i.most-o.least-u;if(d===0&&!m)return!0;if(d<0||d>0&&m)return!1;let s=await e();if(s===void 0)return!1;let f=s>=n||a&&s===l;if(m)return f;if(!c)return l>d&&f;let E=i.rows-o.rows,[p,g]=[i.least-o.most-u-E,d-E];return l>g?f||a&&s>=l:p<=0&&f&&s<=n}var Jt=6e5,Vt=/\[(sys|information_schema|pg_catalog)\.|ForeignCollect\[|\brandom\(/,Kt=/\b(now|curdate|age)\(|\bcurrent_(time|date)/i,zt=/CircuitBreaking|EOFException|executionContexts|ClassCast|NullPointer|OutOfBounds|IllegalState|AssertionError|Unsupported/;async function Lt(t,{tables:e}){if(e.length===0)return{least:0,most:0,rows:0};let n=async()=>(await t(`SELECT coalesce(sum(seq_no_stats['max\
    _seq_no'] + 1), 0) AS writes, coalesce(sum(num_docs), 0) AS docs
             FROM sys.shards WHERE "primary" AND schema_name || '.' || table_name = ANY(?)`,[e.map(a=>a.join("."))]))[0],{writes:r}=await n();for(let a of e)await B(t,w(...a));let{writes:o,docs:i}=await n();return{least:r,most:o,rows:i}}function K({series:t,step:e,attempt:n,checksum:r,place:o},i){let a=i==="count"?t.replace(/^(schedule\..+)\.\w+$/,"$1"):t,c=`${i}-${a}-${e}`.toLowerCase();return{series:`${i}\
    .${a}`,step:e,attempt:n,checksum:r,place:o,state:"started",ticket:c}}async function $t(t,e,n,r){let{sql:o}=t,i=await O(o,n);if(!i.answer||i.checksum!==n.checksum||(i.age??0)>Jt){let l=await e();i!==n&&await L(o,n);let u={plan:b(r.plan),activity:await Lt(o,r)};await F(o,{...n,expects:JSON.stringify(u)}),await U(t,l,n,r.query),await k(o,await O(o,n)),i=await O(o,n)}let a=Q(i),{rows:c,error:m}=j(a)??
    {};if(c||zt.test(a))return{...JSON.parse(i.expects),rows:c?.[0]?.[0]};throw await L(o,n),new S({code:"count-failed",place:n.place,detail:(m?.message??a)||"no answer"})}async function _t(t,e,n,r){if(r.source?.kind==="create"&&await J(t.sql,r.writes))return;let o=await I(t.sql,r);return JSON.stringify(o?await $t(t,e,K(n,"count"),o):{})}var z=({expects:t})=>t?.startsWith("{")===!0,Z=(t,e,n)=>L(t,K(e,
    n));async function Nt(t,e,n,r,o){let{sql:i}=t,{rows:a,plan:c,activity:m}=JSON.parse(n.expects),l={state:"done",row_count:r};if(a===void 0)return{...l,error:"its rows could not be counted"};if(r>=a)return l;let u=`it wrote ${r} of its ${a} rows`,d=o?.source&&await I(i,o);if(!d)return{...l,state:"failed",error:u};let s=d.tables.some(p=>w(...p)===n.writes),f={counted:a,written:r,before:m,after:await Lt(
    i,d),readsItself:s,isSimple:d.tables.length===1&&!/Join|MultiPhase/.test(d.plan)&&s===(o.source.kind==="update"),drifts:c!==b(d.plan)||Kt.test(d.plan)},E=async()=>(await $t(t,e,K(n,"recount"),d)).rows;return!Vt.test(d.plan)&&await At(f,E)?{...l,state:"failed",error:u}:{...l,error:`${u}, which may have changed while it ran`}}import{randomBytes as Zt}from"node:crypto";async function Pt({sql:t}){let e={user:y,password:Zt(24).toString("hex")};await t(`CREATE USER ${y}`).catch(v($.roleExists)),await t(`REVOKE AL FROM ${y}`),await t(`DENY DQL, DML, DDL ON SCHEMA ${R} TO ${y}`),await t(`DENY DML ON SCHEMA sys TO ${y}`),await t(`GRANT DQL, DML, DDL TO ${y}`),await W(t,"5.9")||await t(`ALTER USER ${y} SET (statement_timeout = '0')`),await W(t,"6.0")||await t(`ALTER US\
    ER ${y} SET (insert_select_fail_fast = true)`),await t(`ALTER USER ${y} SET (password = ?)`,[e.password]);let[n]=await t("SELECT ?::TEXT AS answer",[],{...e,stmt:"SELECT current_user"}),r=Buffer.from(n?.answer??"","base64").toString();if(!r.includes(`[["${y}"]]`))throw new S({code:"sql-login-refused",detail:r.trim()});return e}var te=2e4;function kt(t,e,n,r,o){let{line:i,expects:a,writes:c}=r;return{statement:r,entry:{series:t,step:e,attempt:(o?.attempt??0)+1,checksum:ct(r),state:"started",place:`${n}:${i}`,expects:a?.toString(),writes:c&&w(...c)}}}var It=({state:t})=>t==="started";async function Ct(t,e,n,r){let{sql:o}=t,i=await Tt(o,r);i||e.unknown(r);let a=i??{state:"failed",error:"its outcome is unknown"};r.writes&&await B(
    o,r.writes);let c=e.statements.find(u=>N(u,r.checksum));if(c&&a.state==="done"&&(a=await yt(o,r,c)??a),z(r)&&(a.state==="done"&&(a=await Nt(t,n,r,a.row_count??0,c)),await Z(o,r,"recount")),await ft(o,r,a),q.info(`The statement at ${r.place} is ${a.state}, with a row count of ${a.row_count??"none"}.`),a.state!=="void"||!a.error)return{...r,...a};let[{place:m},l]=[r,a.error];throw C(r)?new T({code:"\
    assertion-failed",place:m,detail:l}):new S({code:"sql-login-refused",detail:l})}async function ee(t,e,n,{entry:r,statement:o}){if(!o)return r;if(o.defines)return{...r,expects:await wt(t.sql,r,o)};await Rt(t.sql,r,o),await Ot(t.sql,r,o),await xt(t,o);let i=o.source?await _t(t,n,r,o):r.expects;return{...r,expects:i,...e.work==="migration"&&await bt(t,r,o)}}async function ne(t,e,n){let{sql:r,clock:o,
    clusterId:i}=t,a=o.now()+te,c,m=()=>c??=Pt(t).then(u=>dt(r).then(()=>u)),l=[];for(let u of await P(r,e.series))l.push(It(u)?await Ct(t,e,m,u):u);for(let u;u=await e.next(l);){if(c&&o.now()>a)throw new _({code:"statement-next",place:u.entry.place});let d=await m(),{series:s,step:f}=u.entry,E=`${s}-${f}-${b([i,u.entry,o.now()])}`.toLowerCase(),p={...await ee(t,e,m,u),ticket:E};if(z(p)&&await Z(r,p,"\
    count"),await n(),!await F(r,p))throw new _({code:"turn-taken",by:e.work});u.statement&&await U(t,d,p,u.statement.sql);let g=l.findLast(M=>M.series===s&&M.step===f);g?.state==="void"&&await L(r,g),l.push(u.statement?await Ct(t,e,m,p):p)}return l}var on=t=>t.flatMap(({state:e,place:n,error:r})=>e==="done"&&r?[{code:"rows-unconfirmed",place:n,detail:r}]:[]);async function an(t,e){let n=await P(t.sql,
    e.series),r=n.find(It);if(r)await k(t.sql,r);else if(n.length>0&&!await e.next(n))return n;return at(t,e.work,o=>ne(t,e,o))}var qt="V%",tt="V0",fn=t=>({series:tt,step:0,attempt:1,checksum:t,state:"done",place:"migrations.baseline"}),Mt=({resolve:t=[]},e)=>t.find(n=>n.id===e)?.as,vt=t=>t.filter(({state:e})=>e==="done").map(({series:e,checksum:n})=>e===tt?n:e.slice(1)).reduce((e,n)=>D(e,n)<0?n:e,"0");function Dt(t,e,n,r){let{name:o,statements:i}=e,a=`V${e.version}`,c=ut(i),[m,[l]]=[n.get(0),c];if(m&&c.includes(m.checksum))
    return;let u=[...n.values()].find(({state:p})=>p==="failed"),d=Mt(t,u?.ticket);if(u&&d==="done")return{entry:{...u,attempt:u.attempt+1,state:"done",error:null}};let s=[...n.values()].some(p=>p.state==="done"&&!N(i[p.step-1],p.checksum)),f=i.findIndex((p,g)=>n.get(g+1)?.state!=="done");if(s||f>=0&&D(e.version,r)<0){let p=G(e.version,l);if(c.some(M=>Mt(t,G(e.version,M))==="done"))return{entry:{series:a,
    step:0,attempt:(m?.attempt??0)+1,checksum:l,state:"done",place:o}};let g={file:o,id:p};throw new T(s?{code:"migration-changed",...g}:{code:"migration-out-of-order",...g,version:r})}if(f<0)return;let E=n.get(f+1);if(E?.state==="failed"&&N(i[f],E.checksum)&&d!=="retry")throw new T({code:"statement-failed",place:E.place,id:E.ticket,detail:E.error??""});return kt(a,f+1,o,i[f],E)}function Ft({files:t},e){
    let n=new Map;for(let o of e)n.set(o.series,(n.get(o.series)??new Map).set(o.step,o));let r=n.get(tt)?.get(0)?.checksum??"0";return t.filter(({version:o})=>D(o,r)>0).map(o=>[o,n.get(`V${o.version}`)??new Map])}function Ht(t,e){let n=vt(e);for(let[r,o]of Ft(t,e)){let i=Dt(t,r,o,n);if(i)return i}}function pn(t,e){let n=vt(e),[r,o]=Ft(t,e).find(([a,c])=>{try{return Dt(t,a,c,n)}catch{return!0}})??[];if(!r||
    !o)return{version:n};let i=[...o.values()].filter(({step:a,state:c})=>a>0&&(c==="done"||c==="started")).sort((a,c)=>a.step-c.step).map(({checksum:a})=>a);return{version:n,stop:{version:r.version,statements:i.length,checksum:b(i)}}}async function Sn({sql:t,config:e}){if(!e.migrations)return"applied";let n=await P(t,qt);try{return Ht(e.migrations,n)?"pending":"applied"}catch{return"stopped"}}export{h as a,A as b,P as c,Y as d,Pt as e,kt as f,on as g,an as h,qt as i,fn as j,Mt as k,vt as l,Ht as m,pn as n,Sn as o};
  chunk-QBDXNHRU.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
  chunk-QDWVNLXZ.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as u}from"./chunk-TPZZIJSM.mjs";import{request as p}from"node:http";import{text as m}from"node:stream/consumers";function a(e,t){let o=e.protocol==="https:"?u("node:https").request(e,t):p(e,t);return o.on("timeout",()=>o.destroy(new Error(`no answer within ${t.timeout/1e3} s`)))}function q(e,t,o){return new Promise((s,r)=>{a(e,t).on("response",n=>{m(n).then(i=>s({status:n.statusCode??0,body:i}),r)}).on("error",r).end(o&&Buffer.from(
    o))})}export{q as a};
  chunk-TPZZIJSM.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    var x=Object.create;var l=Object.defineProperty;var k=Object.getOwnPropertyDescriptor;var m=Object.getOwnPropertyNames;var S=Object.getPrototypeOf,E=Object.prototype.hasOwnProperty;var h=(n=>typeof require<"u"?require:typeof Proxy<"u"?new Proxy(n,{get:(o,r)=>(typeof require<"u"?require:o)[r]}):n)(function(n){if(typeof require<"u")return require.apply(this,arguments);throw Error('Dynamic require of "'+n+'" is not supported')});var A=(n,o)=>()=>{try{return o||n((o={exports:{}}).exports,o),o.exports}catch(r){throw o=0,r}};var f=(n,o,r,s)=>{if(o&&typeof o=="object"||typeof o=="function")for(let e of m(o))!E.call(n,e)&&e!==r&&l(n,e,{get:()=>o[e],enumerable:!(s=k(o,e))||s.enumerable});return n};var C=(n,o,r)=>(r=n!=null?x(S(n)):{},f(o||!n||!n.__esModule?l(r,"default",{value:n,enumerable:!0}):r,n));var c={relationUnknown:4041,columnUnknown:4043,schemaUnknown:4045,partitionUnknown:4046,repositoryUnknown:4047,snapshotUnknown:4048,relationExists:4093,partitionExists:4094,repositoryExists:4095,snapshotExists:4096,roleExists:4099},t=class extends Error{code;constructor(o,r){super(r),this.code=o}};function b(n){return async(o,r=[],s)=>{let e=await n(JSON.stringify(s?{as:s,report:{stmt:o,args:r}}:{
    stmt:o,args:r})),{cols:a,rows:w=[],error:i,detail:d}=e.startsWith("{")?JSON.parse(e):{detail:e.slice(0,200)};if(i)throw new t(i.code,i.message);if(!a)throw new Error(d||"CrateDB gave no answer");return w.map(u=>Object.fromEntries(a.map((y,g)=>[y,u[g]])))}}var N=(...n)=>n.map(o=>`"${o.replaceAll('"','""')}"`).join("."),p=(n,...o)=>n instanceof t&&o.includes(n.code);function O(...n){return o=>{if(p(
    o,...n))return[];throw o}}var U=n=>n instanceof t&&(p(n,c.relationUnknown,c.columnUnknown)||/Can't resolve CollectService|Cannot resolve NodeStatsContext field/.test(String(n))),q=n=>n instanceof Error&&!(n instanceof t)&&/no answer within|curl: \(28\)/.test(n.message),T="/* cdk8s:turn";var v="-sSk --noproxy '*' -H 'Content-Type: application/json'",L=900;export{h as a,A as b,C as c,c as d,t as e,b as f,N as g,p as h,O as i,U as j,q as k,T as l,v as m,L as n};
  chunk-UKHMX5IH.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{N as h,O as w,R as f,c as g,i as u}from"./chunk-YZQ2LEP4.mjs";import{p as y}from"./chunk-JDVSSVID.mjs";var R='"cluster.routing.allocation.enable"',A="primaries",k=6e4;function m(e){let[n="",o,r]=e.split(":");return{node:n,since:Number(o),until:Number(r)}}var O=async e=>(await u.read(e,"away")).names.map(m),L=async e=>(await O(e)).length>0;async function D(e){let[n]=await e("SELECT settings['cluster']['routing']['allocation']['enable'] AS enable FROM sys.cluster");return n?.enable.toLowerCase()}async function $(e,n){let o=await u.read(e,"away");if(o.names.length===0)return;let r=(await g(e)).map(({name:t})=>t),s=({node:t,since:i,until:l})=>n?.(t)||!(Date.now()<l)||r.includes(t)&&Date.now()-i>k,a=o.names.filter(t=>s(m(t)));if(a.length!==0){await D(e)===A&&await e(`RESET GLOBAL ${R}`);for(let t of a)await o.remove(t);y.info(`Replicas are placed again after the absence of ${a.map(t=>m(t).node).
    join(", ")}.`)}}var B=14,d={hourly:e=>Math.floor(e/36e5),daily:e=>Math.floor(e/864e5),weekly:e=>Math.floor((e/864e5+3)/7),monthly:e=>new Date(e).getUTCFullYear()*12+new Date(e).getUTCMonth()},b=e=>typeof e=="number"?{last:e}:e,C=e=>Object.keys(d).filter(n=>b(e)[n]);function P(e,n){let[o,r]=[b(n),C(n)],s=new Set(e.slice(0,o.last??1));for(let a of r){let[t,i]=[d[a],o[a]],l=e.filter(({time:c},S)=>S===0||t(c)!==t(e[S-
    1].time));for(let c of l.slice(0,i))(a===r.at(-1)||t(l[0].time)-t(c.time)<i)&&s.add(c)}return e.filter(a=>s.has(a))}function E(e,n){let[o,r]=[P(e,n),C(n).at(-1)];if(!r)return o;let a=new Set(o.map(({time:t})=>d[r](t))).size<b(n)[r]?-1/0:o.at(-1).time;return e.filter((t,i)=>{let l=new Set(e[i-1]?.tables);return o.includes(t)||t.time>=a&&t.tables.some(c=>!l.has(c))})}function M(e,n,o){let r=e.filter(
    ({kind:t,state:i})=>t==="auto"&&i==="SUCCESS"),s=new Set([...E(r.filter(f),n),...E(r,n),e.find(f)]),a=e.find(t=>h(t)&&t.state==="SUCCESS");return e.filter(t=>t.state==="IN_PROGRESS"||w(t)||s.has(t)?!1:t.state!=="SUCCESS"?t.time<(a?.time??0):t.kind==="auto"||o-t.time>B*864e5)}export{L as a,$ as b,B as c,M as d};
  chunk-VDJESBPP.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{G as i}from"./chunk-JDVSSVID.mjs";var d=({config:o})=>o.groups.flatMap(({statefulSet:a,replicas:n})=>Array.from({length:n},(r,e)=>`${a}-${e}`));async function c({kube:o},a){let n=await o.get("Pod",a).catch(t=>{if(!(t instanceof i))throw t});if(n?.status?.phase!=="Running"||!n.status.podIP)return;let{containers:r=[],initContainers:e=[]}=n.spec;return{address:n.status.podIP,annotations:n.metadata.annotations??{},containers:[...e,...r].
    map(t=>t.name)}}export{d as a,c as b};
  chunk-WHOTA4XS.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as o}from"./chunk-4PD56M3N.mjs";var t=3,i=({replicas:n,drain:e})=>e>0&&e>=n;function c(n){let e=n.find(r=>!i(r));return e&&e.replicas>=t?e:n[0]}function d(n={}){let[,e]=/^node\.master: "(\w+)"$/m.exec(n[o]??"")??[];return e===void 0?void 0:e==="true"}var a=(n,e)=>Number(n.elected)-Number(e.elected)||e.name.localeCompare(n.name,"en",{numeric:!0});export{t as a,c as b,d as c,a as d};
  chunk-YZQ2LEP4.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{F as X,G as J,H as L,I as T,P as Z,R as q,d as w,h as A,q as E,s as j}from"./chunk-JDVSSVID.mjs";import{d as _,e as R,g as c,h as G,i as O,j as V,k as I,n as U}from"./chunk-TPZZIJSM.mjs";async function Qe(e){let[t]=await e("SELECT id, master_node FROM sys.cluster");return t?.master_node?t.id:void 0}var Ee="SELECT description FROM sys.cluster_health";async function et(e){return(await e(Ee).catch(n=>{if(V(n))return[];throw n})).some(n=>n.description.includes("state not recovered"))}var tt=e=>e("SELECT id, name FROM sys.nodes");async function z(e,t){return(await e("SELECT version['nu\
    mber'] AS version FROM sys.nodes")).some(({version:r})=>r&&j(r,t))}async function nt(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FROM sys.cluster");return(t?.names??"").split(",").map(n=>n.trim()).filter(Boolean)}var xe="current_state IN ('STARTED', 'RELOCATING')",rt=`? = ANY(array_agg(node_id) FILTER (WHERE ${xe}))`,D=/can allocate the shard|temporarily throttled|still being retrieved/;
    async function ot(e){let t=await e("SELECT DISTINCT current_state, explanation FROM sys.allocations WHERE current_state IN ('INITIALIZING', 'UNASSIGNED')");return{recovering:t.some(n=>n.current_state==="INITIALIZING"||D.test(n.explanation??"")),delayed:t.some(n=>n.explanation?.includes("is still waiting"))}}var at="cdk8s_sql",$="cdk8s",it=({type:e,path:t})=>(e==="DML"||e==="DDL")&&t[0]===$,lt="schedule.cloud.crate.io/",ct="JOB_NAME",dt=(e,t)=>`v${e}-${t}`;function mt(e,t){let[n,r]=[e.split("."),t.split(".")];for(let[o,s]of n.entries()){let a=r[o]??"";if(s!==a)return s.length-a.length||(s<a?-1:1)}return n.length-r.length}import{createHash as we}from"node:crypto";var N=e=>we("sha256").update(JSON.stringify(e)).digest("hex").slice(0,12),yt=e=>N(e),K=e=>new Date(e).toISOString().replace(/[-:]|\..*/g,"").toLowerCase(),Re=e=>Date.parse(e.replace(/(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)$/,"-$1-$2T$3:$4:$5Z")),ft=({kind:e,cluster:t,time:n,label:r,lacks:o})=>`${o==="tables"?"incomplete-":""}${e}-${t}-${K(n)}-${r}${o==="blobs"?"-n\
    oblobs":""}`;function Q(e){let[,t,n,r,o,s,a]=/^(incomplete-)?(auto|manual|safety|entry)-([0-9a-f]{12})-(\d{8}t\d{6})-([\w-]+?)(-noblobs)?$/.exec(e)??[];if(!n)return;let l=t?"tables":a?"blobs":void 0;return{kind:n,cluster:r,time:Re(o),label:s,lacks:l}}function gt(e,t,n){return`archive-${e.join("_").toLowerCase().replace(/\W/g,"_").slice(0,80)}-${K(t)}-${n}`}var Oe=e=>/^archive-\w+-(\d{8,10}t\d{6})-[0-9a-f]{12}$/.
    exec(e)?.[1],ee=({name:e})=>Oe(e)!==void 0;var te="cdk8s_restoring_",g=({schema:e,table:t})=>`${e}.${t}`,F=({schema:e,table:t})=>c(e,t);function bt(e){let[t="",n=""]=e.split(".");return{schema:t,table:n}}var Te=e=>e(`SELECT table_schema AS "schema", table_name AS "table", table_type AS type FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`);async function Et(e,t){let[n={}]=await e(`SHOW CREATE TABLE ${F(t)}`);return Object.values(n)[0]??""}var ne=(e,t)=>g(e)===g(t),xt=e=>[...new Set(e)].map(t=>t.replace(/[$()*+.?[\\\]^{|}]/g,"\\$&")).join("|")||"(?!)",wt=e=>[...new Map(e.map(({schema:t,table:n})=>[g({schema:t,table:n}),{schema:t,table:n}])).
    values()];async function Rt(e,t){let n=new Set((await Te(e)).map(g));return t.filter(r=>n.has(g(r)))}var M=e=>({...e,...Q(e.name)??{kind:ee(e)?"archive":"other",time:e.started??1/0}});function _e(e){let t=new Set(e.filter(({state:n})=>n!=="IN_PROGRESS").map(({name:n})=>n));return e.filter(({name:n,state:r})=>r!=="IN_PROGRESS"||!t.has(n))}async function re(e,t){let n=await e("SELECT name, repository, state, started, finished, version, tables, failures FROM sys.snapshots WHERE repository = ANY(?) O\
    RDER BY started DESC NULLS LAST, name DESC",[t]);return _e(n).map(M).sort((r,o)=>o.time-r.time||0)}var Ne=({kind:e})=>e==="auto"||e==="manual",vt=({started:e})=>e===null,Pe=({tables:e})=>e.filter(t=>!t.startsWith(`${$}.`)&&!t.includes(`.${te}`)),ve=e=>e.state==="SUCCESS"&&Pe(e).length>0,At=e=>Ne(e)&&e.lacks!=="tables"&&ve(e);function oe(e){let[,t=e,n=""]=/^([^[]+)((?:\['[^']*'\])+)$/.exec(e)??[];return c(t)+n}var k=({path:e,columns:t})=>`${c(...e)} PARTITION (${t.map(n=>`${oe(n)} = ?`).join(", ")})`,se=e=>`[${e.map(t=>`values['${t.replaceAll("'","''")}']`).join(", ")}]`;function qt({path:e},t){let n=new Set(t?.map(r=>JSON.stringify([r.table_schema,r.table_name,r.values])));return({values:r})=>n.has(JSON.stringify([...e,
    r]))}function ae({columns:e},t){return[`(${t.map(({values:r})=>e.map((o,s)=>`${oe(o)} ${r[s]===null?"IS NULL":"= ?"}`).join(" AND ")).join(") OR (")})`,t.flatMap(({values:r})=>r.filter(o=>o!==null))]}var Ae=e=>new Date(e).toJSON()?.replace(".000","")??String(e),kt=({start:e})=>Ae(e);var h=({schema:e,name:t})=>`${e}.${t}`;async function Ft(e){let t=await e(`SELECT table_schema AS "schema", table_name AS name, closed, partitioned_by AS columns FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1, 2`),n=await e('SELECT DISTINCT schema_name AS "schema", table_name AS name FROM sys.shards WHERE "primary" AND num_docs > 0 ORDER BY 1, 2'),r=await e(`SELECT DISTINCT table_schema AS "schema", table_name AS name, partition_ident AS ident FROM sys.allocations
         WHERE "primary" AND node_id IS NULL AND table_schema <> 'blob' ORDER BY 1, 2, 3`),o=new Map;for(let s of r)o.set(h(s),[...o.get(h(s))??[],s.ident??""]);return{tables:t.filter(({schema:s})=>s!=="blob"),blobTables:t.filter(({schema:s})=>s==="blob").map(h),filled:n.filter(({schema:s})=>s!=="blob").map(h),red:o}}var Mt=({red:e},t)=>t.filter(n=>n.closed||e.has(h(n))).map(h);async function Bt(e,{red:t},n){
    let r=await e('SELECT DISTINCT table_schema AS "schema", table_name AS name FROM information_schema.table_partitions WHERE closed ORDER BY 1, 2'),[o,s,a]=[[],[],[]];for(let l of n){let[i,p,{columns:y}]=[h(l),[l.schema,l.name],l];if(!l.closed&&!t.has(i)&&!r.some(f=>h(f)===i)){o.push(c(...p));continue}if(a.push(i),l.closed||!y)continue;let u=await e(`SELECT ${se(y)} AS "values" FROM information_sche\
    ma.table_partitions
           WHERE table_schema = ? AND table_name = ? AND NOT closed AND NOT partition_ident = ANY(?) ORDER BY partition_ident`,[...p,["",...t.get(i)??[]]]);for(let{values:f}of u)o.push(k({path:p,columns:y})),s.push(...f)}return{contents:o.length>0?{clause:`TABLE ${o.join(", ")}`,args:s}:void 0,lacking:a}}var x=class e{sql;prefix;names;removed=new Set;constructor(t,n,r){this.sql=t,this.prefix=n,this.names=r}static async read(t,n){let r=await t("SELECT name FROM sys.roles WHERE name LIKE ?",[`cdk8s:${n}:%`]);return e.among(t,n,r)}static among(t,n,r){let o=`cdk8s:${n}:`,s=r.flatMap(({name:a})=>a.startsWith(o)?a.slice(o.length):[]);return new e(t,o,s)}async add(t){(!this.names.includes(t)||this.removed.
    has(t))&&await this.sql(`CREATE ROLE ${c(this.prefix+t)}`).catch(O(_.roleExists))}async remove(t){this.removed.add(t),await this.sql(`DROP ROLE IF EXISTS ${c(this.prefix+t)}`)}};var ie="restore-failed",b=({clusterId:e},{snapshot:t,type:n,tables:r,sections:o,partitions:s})=>N([e,t,n,r,o,s.map(({table:a,columns:l})=>[a,l.map(({name:i,value:p})=>[i,p])])]),Xt=(e,t,n)=>Z(e,w.restore,t&&{...t,cluster:e.clusterId},n);async function B(e,t){let{value:n,version:r}=await q(e,w.restore);return{progress:n?.id===t?n:void 0,version:r}}async function Jt(e){let t=e.config.restore?.request;
    if(!t)return!1;let{progress:n}=await B(e,b(e,t));return n?n.blank===!1:await qe(e)==="live"}async function le(e,t){let n=b(e,t);return(await x.read(e.sql,"restored")).names.includes(n)||(await B(e,n)).progress?.phase==="done"}async function Zt(e){let t=e.config.restore?.request;if(t)for(let n of[w.restore,w.recovery]){let r=(await q(e,n)).value?.cluster;if(!(!r||r===e.clusterId))for(let o of["rest\
    ored",ie]){let s=await x.read(e.sql,o);s.names.includes(b({...e,clusterId:r},t))&&await s.add(b(e,t))}}}async function Ie(e){let t=e.config.restore?.request;if(!(!t||await le(e,t)))return(await x.read(e.sql,ie)).names.includes(b(e,t))?void 0:t}async function zt({sql:e}){return(await e("SELECT name FROM sys.snapshot_restore"))[0]?.name}async function Kt(e){let{tables:t,users:n}=await ce(e);return!t&&
    !n}async function ce(e){let t=await e(`SELECT table_name FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1 LIMIT 1`),n=await e("SELECT name FROM sys.users WHERE name NOT IN ('crate', 'system') ORDER BY 1 LIMIT 1");return{tables:t.length>0,users:n.length>0}}async function Le(e,t){let{tables:n,users:r}=await ce(e.sql),{value:o}=await q(e,w.restore);return o?.id===t?o.blank??!1:!n&&(!r||o?.blank===
    !0&&o.phase!=="done")}async function qe(e){let t=await Ie(e);if(t)return await Le(e,b(e,t))?"blank":"live"}async function Qt(e){let t=e.config.restore?.request;if(!(!t||await le(e,t)))return(await B(e,b(e,t))).progress?.snapshot??t.snapshot}async function en(e){let t=e.config.restore?.request;t&&await(await x.read(e.sql,"restored")).add(b(e,t))}function P({type:e,options:t}){let n=t.bucket??t.container??t.location;return typeof n=="object"?{type:e,secret:n.name}:{type:e,place:n}}var v=(e,t)=>new T({code:"store-unusable",store:P(e),detail:t});async function ke({kube:e,sql:t},n){let r={};for(let[o,s]of Object.entries(n.options))r[o]=typeof s=="string"?s:(await e.secret(s)).trim();return n.type==="s3"&&r.region&&(r.endpoint??=`s3.${r.region}\
    .amazonaws.com`,await z(t,"6.3")&&delete r.region),r}var de=async e=>(await e("SELECT name FROM sys.repositories ORDER BY 1")).map(({name:t})=>t),H=(e,t)=>e(`DROP REPOSITORY ${c(t)}`).catch(O(_.repositoryUnknown)).catch(n=>{throw E(n).includes("currently used")?new J({code:"repository-in-use",repository:t,detail:E(n)}):n});async function me(e,t,n=[]){for(let r of await de(e))r.startsWith(A[t])&&!n.
    includes(r)&&await H(e,r)}var C=class e{session;options;store;known;constructor(t,n,r,o){[this.session,this.store,this.options,this.known]=[t,n,r,new Set(o)]}static async of(t,n){return new e(t,n,await ke(t,n),await de(t.sql))}nameOf(t,n,r=t==="backup"){return A[t]+N([this.session.clusterId,this.store.type,this.optionsOf(n,r)])}async open(t,n,r=t==="backup"){let{sql:o}=this.session,[s,a]=[this.nameOf(
    t,n,r),this.optionsOf(n,r)];if(this.known.has(s))return s;let l=Object.keys(a).map(i=>`${c(i)} = ?`);try{await o(`CREATE REPOSITORY ${c(s)} TYPE ${this.store.type} WITH (${l.join(", ")})`,Object.values(a))}catch(i){if(G(i,_.repositoryExists))return s;if(!(i instanceof R||I(i)))throw i;if(await H(o,s),!r&&this.store.type==="fs"&&E(i).includes("NoSuchFileException"))return;throw v(this.store,E(i))}return this.
    known.add(s),s}async close(t){await H(this.session.sql,t),this.known.delete(t)}optionsOf(t,n){let r={...this.options},o=this.store.type==="fs"?"location":"base_path";return t&&(r[o]=[String(r[o]??"").replace(/\/+$/,""),t].filter(Boolean).join("/")),!n&&this.store.type!=="gcs"&&(r.readonly=!0),r}};var Ce=({sqlWithin:e},t)=>(n,r)=>e(U)(n,r).catch(o=>{throw I(o)?new T({code:"store-slow",store:P(t),detail:E(o)}):o instanceof R?v(t,o.message):o}),pe=(e,t,n)=>re(Ce(e,t),n);async function fn({sql:e},t){let[n]=await e("SELECT stmt FROM sys.jobs WHERE stmt LIKE ? AND username = current_user ORDER BY started",[`${t}%`]);return n?.stmt}var ue="_clusters",ye=e=>`cluster-${e}`,De=({sql:e},t)=>e(`RESTORE SNAPSHOT ${c(t,"cdk8s-probe")} UDFS`).then(()=>{},n=>{if(!(n instanceof R))throw n;return n.message.includes("snapshot does not exist")?void 0:n.message});async function fe(e,t,n,r){let o=t.known.has(t.nameOf(n,r)),s=await t.open(n,r),a=s&&await De(e,s);if(!s||!a)return s;if(o)return await t.close(s),fe(e,t,n,r);let l=P(t.store);throw new T(
    {code:r===ue?"list-unreadable":"store-unusable",store:l,detail:a})}var $e=e=>({...M({name:`the folder ${ye(e)}`,repository:"",state:"FAILED",started:null,finished:null,version:null,tables:[],failures:null}),kind:"auto",cluster:e});async function Fe(e,t,n){let r=new Map,o=new Set,s=()=>pe(e,t.store,[...r.values()]),a=async d=>{let m=await fe(e,t,n,d);m&&r.set(d,m)};await a(""),await a(ue);let l=r.size>
    0?await s():[],i=new Set(l.flatMap(({kind:d,cluster:m})=>d==="entry"?m:[]));for(let d of i)await a(ye(d)).catch(m=>{if(!(m instanceof X&&m.reason.code==="store-unusable"))throw m;o.add(d)});await me(e.sql,n,[...r.values()]);let[p,y]=r.size>0?[await s(),await s()]:[[],[]],u=({repository:d,name:m})=>`${d}.${m}`,f=new Set(y.map(u));if(p.some(d=>!f.has(u(d)))||y.some(({kind:d,cluster:m})=>d==="entry"&&
    !i.has(m)))throw v(t.store,"its list of snapshots keeps changing");return[...[...o].map($e),...y]}var wn=async(e,t,n)=>Fe(e,await C.of(e,t),n);var Me=4e3;function W(e){let n=(e.replace(/./g,o=>parseInt(o,32).toString(2).padStart(5,"0")).match(/.{8}/g)??[]).map(o=>parseInt(o,2)),r=()=>{let o=n.shift()??0;return o<128?o:o-128+128*r()};return Array.from({length:r()},()=>{let o=r();return o===0?null:Buffer.from(n.splice(0,o-1)).toString()})}var ge=e=>JSON.stringify([g(e),e.values]),Be=(e,t)=>e.partition?ge({...e,values:e.partition.values})===
    ge(t):ne(e,t),Pn=({partition:e,...t})=>g(t)+(e?` (${e.columns.map((n,r)=>`${n}=${e.values[r]}`).join(", ")})`:""),vn=({schema:e,table:t,partition:n})=>n?[k({path:[e,t],columns:n.columns}),n.values]:[F({schema:e,table:t}),[]],An=({partition:e})=>e?ae({path:[],columns:e.columns},[{values:e.values}]):["true",[]];async function In(e){return(await e('SELECT table_schema AS "schema", table_name AS "tabl\
    e", partition_ident AS ident FROM information_schema.table_partitions ORDER BY 1, 2, 3')).map(({schema:n,table:r,ident:o})=>({schema:n,table:r,values:W(o)}))}async function Ln(e,t){let n=await e('SELECT name, repository, include_global_state AS "global", table_partitions AS "partitions" FROM sys.snapshots WHERE name = ANY(?) ORDER BY 1, 2',[t.map(({name:r})=>r)]);return({name:r,repository:o})=>{let{
    global:s=null,partitions:a}=n.find(l=>l.name===r&&l.repository===o)??{};if(s===null)throw new Error(`The details of the snapshot ${r} cannot be read.`);return{global:s,partitions:(a??[]).map(l=>({schema:l.table_schema,table:l.table_name,values:l.values}))}}}async function He(e,{schema:t,table:n}){let[r]=await e("SELECT partitioned_by AS columns FROM information_schema.tables WHERE table_schema = ?\
     AND table_name = ?",[t,n]);return r&&(r.columns??[])}async function We(e,t,n){let r=await He(e,t);if(r&&r.toSorted().join()!==n.toSorted().join())throw new L({code:"restore-columns",table:g(t),columns:r});return r}async function qn(e,t,n){let r=n.map(a=>a.name),o=await We(e,t,r)??r,s=[[]];for(let a of o){let{value:l}=n.find(u=>u.name===a),[i]=await e("SELECT data_type AS type FROM information_sch\
    ema.columns WHERE table_schema = ? AND table_name = ? AND column_name = ?",[t.schema,t.table,a]),p=i?[i.type.replace(/^char.*/,"text")]:["text","timestamptz","boolean","double"],y=new Set;for(let u of p){let[f]=await e(`SELECT (SELECT ?::TEXT::${u})::TEXT AS text`,[l]).catch(O(Me));y.add(f?.text??l)}s=s.flatMap(u=>[...y].map(f=>[...u,f]))}return s.map(a=>({schema:t.schema,table:t.table,partition:{
    columns:o,values:a}}))}var kn=(e,t)=>e.find(n=>t.some(r=>Be(n,r)));async function Ye(e){return(await e(`SELECT table_schema AS "schema", table_name AS "table", partition_ident AS ident, shard_id AS id, current_state AS state, explanation
         FROM sys.allocations WHERE "primary" ORDER BY 1, 2, 3, 4`)).map(({ident:n,...r})=>({...r,values:W(n??"")}))}var je=({state:e})=>e==="STARTED"||e==="RELOCATING",Se=({state:e,explanation:t})=>e==="INITIALIZING"||D.test(t??""),Ge=12e4,Ve=2e3,Ue=e=>g(e).replace(/\.cdk8s_restoring_[0-9a-f]+_(?=.)/,"."),Xe="array_to_string(decisions[1]['explanations'], ' ')",Je=e=>e.match(/(?<=^Caused by: ).*/gm)?.
    at(-1)??e.replace(/shard has failed to be restored.*?Details: \S+/s,"").trim();async function Ze(e,{schema:t,table:n,explanation:r}){let[o]=await e(`SELECT ${Xe} AS why FROM sys.allocations
         WHERE table_schema = ? AND table_name = ? AND "primary" AND current_state = 'UNASSIGNED' ORDER BY shard_id LIMIT 1`,[t,n]);return Je(o?.why??"")||(r??"")}var he=class{moved={started:-1,at:0};idle={looks:0,since:0};async look(t,n,r){let o=await t(`SELECT shards['table_schema'] AS schemas, shards['table_name'] AS "tables" FROM sys.snapshot_restore`),a=(await Ye(t)).filter(n),l=o.some(({schemas:S,
    tables:d})=>d.some((m,be)=>a.some(Y=>Y.table===m&&Y.schema===S[be]))),i=a.filter(S=>!je(S)),p=a.length-i.length;(i.some(S=>S.state==="INITIALIZING"||/throttled/.test(S.explanation??""))||p!==this.moved.started)&&(this.moved={started:p,at:r});let u=i.length>0&&!i.some(Se);this.idle={looks:u?this.idle.looks+1:0,since:this.idle.looks>0?this.idle.since:r};let f=!l&&this.idle.looks>2&&r-this.idle.since>=
    Ve;if(i[0]&&(f||r-this.moved.at>Ge)){let S=i.some(Se)?"it has not begun to read them in two minutes, as happens when a file snap-*.dat is missing from the store":await Ze(t,i[0]);throw new L({code:"restore-incomplete",tables:[...new Set(i.map(Ue))],detail:S})}return{started:p,total:a.length,whole:!l&&i.length===0}}};export{Qe as a,et as b,tt as c,z as d,nt as e,xe as f,rt as g,ot as h,x as i,oe as j,k,se as l,qt as m,ae as n,Ae as o,kt as p,at as q,$ as r,it as s,lt as t,ct as u,dt as v,mt as w,N as x,yt as y,ft as z,Q as A,gt as B,te as C,g as D,F as E,bt as F,Te as G,Et as H,ne as I,xt as J,wt as K,Rt as L,_e as M,Ne as N,vt as O,Pe as P,ve as Q,At as R,h as S,Ft as T,Mt as U,Bt as V,P as W,v as X,de as Y,H as Z,
    me as _,C as $,Ce as aa,pe as ba,fn as ca,ie as da,b as ea,Xt as fa,B as ga,Jt as ha,le as ia,Zt as ja,zt as ka,Kt as la,Le as ma,qe as na,Qt as oa,en as pa,ue as qa,ye as ra,Fe as sa,wn as ta,W as ua,ge as va,Be as wa,Pn as xa,vn as ya,An as za,In as Aa,Ln as Ba,He as Ca,qn as Da,kn as Ea,Ye as Fa,je as Ga,Ge as Ha,Xe as Ia,Je as Ja,he as Ka};
  chunk-ZJPQTVV5.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{$ as Bt,A as V,Aa as Jt,Ba as Qt,C as $t,Ca as ot,D as p,Da as Zt,E as y,Ea as zt,F as it,Fa as nt,G as k,Ga as te,H as C,I as Ft,J as Wt,K as T,L as J,N,O as I,Q as B,R as Q,W as Dt,X as W,Y as qt,Z as Ht,_ as lt,a as It,b as Lt,ba as Z,ca as Mt,d as _t,fa as Yt,ha as Gt,la as jt,na as Ut,pa as Xt,q as xt,qa as z,r as O,ra as ct,sa as mt,ta as Kt,ua as Vt,va as pt,wa as tt,x as P,xa as L,y as g,
    ya as et,z as K,za as ft}from"./chunk-YZQ2LEP4.mjs";import{F,G as u,H as d,I as X,J as vt,O as At,P as Ct,R as A,d as R,h as gt,m as Tt,p as U,q as _}from"./chunk-JDVSSVID.mjs";import{d as Rt,e as x,f as Ot,g as b,i as Pt,k as Nt,l as $,n as kt}from"./chunk-TPZZIJSM.mjs";import{randomBytes as Oe}from"node:crypto";var Pe=6e4,Ne=1e4,ee=(t,e)=>At(t,async()=>{let{value:o,version:n}=await A(t,R.lease),r=e(o);r!==void 0&&await Ct(t,R.lease,r,n)});async function ke({sql:t,sqlWithin:e},o){let n=o==="backup"?[$]:[$,"CREATE SNAPSHOT"],[r]=await t("SELECT stmt FROM sys.jobs WHERE stmt LIKE ANY(?) AND username IN (current_user, ?) LIMIT 1",[n.map(s=>`${s}%`),xt]);if(r)throw new u(r.stmt.startsWith($)?{code:"turn-taken"}:
    {code:"snapshots-busy"});if(o==="backup")return;let[i]=await e(kt)("SELECT name FROM sys.snapshots WHERE state = 'IN_PROGRESS' LIMIT 1");if(i)throw new u({code:"snapshot-running",snapshot:i.name})}async function oe(t,e,o){let{clock:n}=t,r=Oe(6).toString("hex"),i=c=>ee(t,m=>{if(m?.holder!==r&&!c(m))throw new u({code:"turn-taken",by:m?.work});return{work:e,holder:r,until:n.now()+Pe}}),s=()=>i(()=>!1),
    a=c=>U.warn(`Cannot update the lease: ${_(c)}`);await i(c=>!c||c.until<n.now());let l=setInterval(()=>{s().catch(a)},Ne).unref();try{return await ke(t,e),await s(),await o(s)}finally{clearInterval(l),await ee(t,c=>c?.holder===r?null:void 0).catch(a)}}var ne="read_back_",po=t=>t.startsWith(`${O}.${ne}`),re=(t,e)=>t(`DROP TABLE IF EXISTS ${b(O,e)}`),ve='FROM sys.allocations WHERE table_schema = ? AND table_name = ? AND "primary"',Ae=(t,e)=>t(`SELECT current_state AS state, explanation ${ve} ORDER BY shard_id`,[O,e]),Ce=({state:t,explanation:e})=>t==="INITIALIZING"||t==="UNASSIGNED"&&/throttled/.test(e??"");async function fo(t){return(await t("SE\
    LECT shards FROM sys.snapshot_restore")).flatMap(({shards:o})=>o.map(n=>`${n.table_schema}.${n.table_name}`))}async function dt(t){let e=await t("SELECT table_name AS name FROM information_schema.tables WHERE table_schema = ? AND table_name LIKE ? ORDER BY 1",[O,`${ne}%`]),o={arriving:[],idle:[]};for(let{name:n}of e)o[(await Ae(t,n)).some(Ce)?"arriving":"idle"].push(n);return o}async function uo(t){
    let{sql:e}=t;(await dt(e)).idle.length!==0&&await oe(t,"lifecycle",async()=>{for(let o of(await dt(e)).idle)await re(e,o)}).catch(o=>{if(!(o instanceof u&&o.reason.code==="turn-taken"&&o.reason.by==="lifecycle"))throw o})}async function ho(t){let{arriving:e,idle:o}=await dt(t);if(e.length>0)throw new u({code:"archive-reading"});for(let n of o)await re(t,n)}var se=(t,e)=>`${P(t)}${e?"-live":""}`,M=({kind:t,label:e},o,n=!1)=>t==="entry"&&e?.startsWith(se(o,n))===!0,ut=`${O}.entry`;function ht(t,e,o){let n=t.config.restore?.request;return e.some(r=>r.kind==="entry"&&r.state==="SUCCESS"&&r.cluster===g(t.clusterId)&&(!n||M(r,n,o)))}async function Ie(t,e,o){let{sql:n,config:r,clock:i,clusterId:s}=t,a=r.restore?se(r.restore.request,o):"none",l=K({kind:"ent\
    ry",cluster:g(s),time:i.now(),label:a}),c=await _t(n,"6.0")?"CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 0)":"PARTITIONED BY (part)",m=await e.open("history",z,!0);try{await n(`CREATE TABLE IF NOT EXISTS ${ut} (id INT, part INT) ${c}`),await n(`CREATE SNAPSHOT ${b(m,l)} TABLE ${ut} WITH (wait_for_completion = true)`)}catch(S){throw S instanceof x?W(e.store,S.message):S}finally{await n(`DROP\
     TABLE IF EXISTS ${ut}`),await e.close(m)}U.info("Put this cluster on the store's list of clusters.")}function ae(t,e,o){let n=e.filter(N);return!n.some(({cluster:i,repository:s})=>i===t&&s!==o)&&n.find(({repository:i})=>i===o)?.cluster===t}function Le(t){if(!(t instanceof F&&t.reason.code==="store-slow"))throw t}async function ie(t,e){let o=g(t.clusterId),n=await Gt(t),r=await Bt.of(t,e),[i,s]=["",
    ct(o)].map(f=>r.nameOf("backup",f)),a=[s,i].find(f=>r.known.has(f));if(a){let f=await Z(t,e,[a,r.nameOf("history",z)]).catch(Le);if(!f||ht(t,f,n)&&(a===s||ae(o,f,a)))return await lt(t.sql,"backup",[a]),{repository:a,snapshots:f?.filter(({repository:E})=>E===a)??[]}}let l=await mt(t,r,"history");if(!ht(t,l,n)&&(await Ie(t,r,n),l=await mt(t,r,"history"),!ht(t,l,n)))throw W(e,`the entry that was writ\
    ten to ${z} is not there`);let c=a!==s&&ae(o,l,r.nameOf("history",""))?"":ct(o),m=await r.open("backup",c);await lt(t.sql,"backup",[m]);let S=r.nameOf("history",c);return await r.close(S),{repository:m,snapshots:l.filter(f=>f.repository===S).map(f=>({...f,repository:m}))}}var _e=10,xe=3,$e=/concurrent modification|do not match its expected state/;async function Fe({sql:t},e){let[o]=await t("SELECT error FROM sys.jobs_log WHERE stmt LIKE ? ORDER BY ended DESC LIMIT 1",[`${e}%`]);return o?.error??void 0}var le=class{begun;starts=0;async take(e,o,n){let[,r,,i]=(await Mt(e,'CREATE SNAPSHOT "cdk8s'))?.split('"')??[];if(r&&i)throw this.waitFor(e,n,{repository:r,name:i});
    this.begun||await n.underLease(()=>this.start(e,o,n));let s=this.begun,a=(await Z(e,o,[s.repository])).find(m=>m.name===s.name);if(!a){let m=await Fe(e,`CREATE SNAPSHOT ${b(s.repository,s.name)}`);throw this.storeFailed(o,m??`the snapshot ${s.name} ended, and is not in the store`)}let{state:l,failures:c}=a;if(l==="IN_PROGRESS")throw new u({code:"snapshot-running",snapshot:s.name});if(I(a))throw W(
    o,`the details of the snapshot ${s.name} cannot be read`);if(l!=="SUCCESS")throw new d({code:"snapshot-incomplete",snapshot:s.name,state:l,detail:c?.join("; ")??""});return a}async start(e,o,n){let{repository:r,snapshots:i}=await ie(e,o),s=i.find(({state:E})=>E==="IN_PROGRESS");if(s)throw this.waitFor(e,n,s);let{clause:a,args:l,lacks:c}=await n.contents(),[m,S]=[g(e.clusterId),e.clock.now()],f=K({
    kind:n.kind,label:n.label,cluster:m,time:S,lacks:c});this.begun={repository:r,name:f};try{await e.sqlWithin(_e)(`CREATE SNAPSHOT ${b(r,f)} ${a} WITH (wait_for_completion = true)`,l),this.starts++}catch(E){throw $e.test(_(E))&&await Ht(e.sql,r),E instanceof x?this.refused(o,E):(this.starts++,Nt(E)?new u({code:"snapshot-running",snapshot:f}):E)}}refused(e,{message:o,code:n}){return this.begun=void 0,
    /ConcurrentSnapshot|Cannot start another operation/.test(o)?new u({code:"snapshots-busy"}):/have primary shards/.test(o)||/^40[0-4]/.test(String(n))?new X({code:"sql-refused",detail:o}):(this.starts++,this.storeFailed(e,o))}waitFor({clusterId:e},o,n){let{kind:r,cluster:i,label:s=""}=V(n.name)??{};return r===o.kind&&i===g(e)&&o.adopts(s)&&(this.begun??=n),new u({code:"snapshot-running",snapshot:n.name})}storeFailed(e,o){
    this.begun=void 0;let n=W(e,o);return this.starts<xe?n:new d(n.reason)}};var De=14*864e5;function qe(t,e){let{cluster:o,name:n,time:r}=e[0],i=t.findLast(m=>m.cluster===o).time,s=e.findLast(m=>m.cluster===o).time,a=Math.max(i,Math.min(s,r-De)),l=e.filter(m=>m.cluster!==o&&m.time>=a),c=l.filter((m,S)=>l.findIndex(f=>f.cluster===m.cluster)===S);if(c.length>0)throw new d({code:"histories-overlap",snapshots:[n,...c.map(m=>m.name)]})}function wt(t,e){if(t.every(({cluster:r})=>!r))
    return t.filter(({kind:r})=>r==="other");let o=t.filter(r=>N(r)&&(B(r)||I(r))),n=o.filter(({cluster:r})=>r===e);return n.length>0||o.length===0?n:(qe(t,o),o.filter(({cluster:r})=>r===o[0].cluster))}function He(t,e){let o=t.find(r=>r.state==="SUCCESS"&&e(r)),n=t.slice(0,o&&t.indexOf(o)).filter(I);if(n.length>0)throw new X({code:"latest-unknown",snapshots:n.map(({name:r})=>r),readable:o?.name});return o}
    var ce=(t,e,o=()=>!0)=>He(wt(t,e),n=>(n.kind==="other"?B(n):Q(n))&&o(n));var me=t=>it(t.join(".")),St=({type:t,sections:e})=>t==="all"||e.includes("tables");async function Ko(t,e,o,n,r){let i=o.tables.map(me),s=[];for(let{table:h,columns:w}of o.partitions)s.push(await Zt(t,me(h),w));let a=[...i,...s.flat()].map(p),l=h=>h.state==="SUCCESS"&&a.every(w=>h.tables.includes(w)),c=h=>o.snapshot==="latest"?ce(n,r,h):n.find(w=>w.name===o.snapshot&&h(w)),m=c(l),S=s.length>0?n.filter(
    h=>l(h)&&h.kind!=="archive"):[],f=m&&await Qt(e,[m,...S]),E=h=>s.map(w=>zt(w,f(h).partitions)),H=m&&c(h=>l(h)&&E(h).every(Boolean));if(!H){let h=n.filter(w=>N(w)||w.kind==="other"||w.kind==="safety");throw new d({code:"snapshot-not-found",snapshot:o.snapshot,tables:[...i,...s.map(([w])=>w)].map(L),newest:h.slice(0,5).map(({name:w,state:Re})=>({name:w,state:Re}))})}let Te=St(o)?H.tables.map(it):[...i,
    ...E(H)];return{...f(H),snapshot:H,parts:Te}}async function en(t){return`${$t}${P(await t("SELECT gen_random_text_uuid() AS id")).slice(0,8)}_`}var D=(t,e="")=>({...t,table:e+t.table});async function on(t,e,o,n){let r=new Set((await k(t)).map(p)),i=new Set((await Jt(t)).map(pt)),s=o.filter(l=>e.some(c=>tt(c,l))),a=[...e.filter(l=>!r.has(p(n(l)))),...s.filter(l=>!i.has(pt({...n(l),values:l.values})))];if(a.length>0)throw new d({code:"restore-\
    incomplete",tables:T(a).map(p),detail:"what the snapshot lists has not arrived, or calls a function that neither it nor the cluster has"});for(let l of e.filter(({partition:c})=>c)){let c=await ot(t,n(l))??[];if(c.join()!==l.partition.columns.join())throw new d({code:"restore-columns",table:p(l),columns:c})}}async function pe(t){return(await t("SELECT name FROM sys.snapshots WHERE state = 'IN_PROG\
    RESS'"))[0]?.name}var Y=t=>t.match(/"blocks\.\w+"(?= = true)/g)??[];async function yt(t,{schema:e,table:o}){return(await t(`SELECT partition_ident AS ident FROM information_schema.table_partitions
         WHERE table_schema = ? AND table_name = ? AND settings['blocks']['write'] ORDER BY 1`,[e,o])).map(({ident:r})=>r)}async function rt(t,e,o,n){if(o.length===0)return;let r=(await ot(t,e))?.length?"ONLY ":"";await t(`ALTER TABLE ${r}${y(e)} SET (${o.map(i=>`${i} = ${n}`).join(", ")})`)}async function at(t,e){await rt(t,e,Y(await C(t,e)),!1);for(let o of await yt(t,e)){let n={columns:await ot(t,e),
    values:Vt(o)},[r,i]=et({...e,partition:n});await t(`ALTER TABLE ${r} SET ("blocks.write" = false)`,i)}}async function fe(t,e,o){let n=Y(await C(t,e));await rt(t,e,n,!1),await t(`ALTER TABLE ${y(e)} RENAME TO ${b(o)}`),await rt(t,{...e,table:o},n,!0)}async function G(t,e){await rt(t,e,Y(await C(t,e).catch(()=>"")),!1),await t(`DROP TABLE IF EXISTS ${y(e)}`)}var de=(t,{schema:e,table:o})=>t(`SELECT column_name AS name, data_type AS type, generation_expression AS "expression" FROM information_schema.columns
         WHERE table_schema = ? AND table_name = ? AND column_name = column_details['name'] ORDER BY ordinal_position`,[e,o]),Be=(t,e)=>e.filter(({name:o,expression:n})=>t.some(r=>r.name===o&&(n===null||r.expression===n)));async function j(t,e,o=!0){let[[n,r],[i,s]]=[et(e),ft(e)];return o&&await t(`REFRESH TABLE ${n}`,r).catch(Pt(Rt.partitionUnknown)),(await t(`SELECT count(*) AS n FROM ${y(e)} WHERE ${i}`,
    s))[0]?.n??0}function Me(t,e,o){let n=(s,a)=>s.flatMap(({name:l,expression:c})=>c||a.some(m=>m.name===l)?[]:l),[r,i]=[n(t,e),n(e,t)];if(r.length>0&&i.length>0)throw new d({code:"restore-columns-moved",table:p(o),gone:r,added:i})}async function Ye(t,e,o,n=o){let[r,i]=[await de(t,e),await de(t,o)];Me(r,i,n);let s=Be(r,i),[a,[l,c]]=[s.map(({name:m})=>b(m)).join(", "),ft(e)];return[`${$} ${P(c)} */ IN\
    SERT INTO ${y(o)} (${a}) SELECT ${a} FROM ${y(e)} WHERE ${l} ON CONFLICT DO NOTHING`,c]}async function bt(t,e,o,n,r){let[[i,s],a]=[await Ye(t,e,o,r),{...o,partition:e.partition}];if((await t("SELECT id FROM sys.jobs WHERE stmt = ?",[i])).length>0)throw new u({code:"restore-copying",table:p(r)});if(n||await j(t,a)===0)await t(i,s);else if((await t("SELECT id FROM sys.jobs_log WHERE stmt = ? AND err\
    or IS NULL",[i])).length===0)throw new d({code:"restore-has-rows",pieces:[L(r)]});let[l,c]=[await j(t,e),await j(t,a)];if(c<l)throw new d({code:"restore-rows-refused",table:L(r),wanted:l,found:c});return l}var Et=t=>t.slice(t.indexOf(` (
    `));async function ue(t,e,o,n){await at(t,e);let[r,i]=[await C(t,e),await C(t,o)];if(Y(i).length>0)throw new d({code:"restore-blocked",tables:[p(o)]});let s=l=>n?Et(l):Et(l).replace(/ INTO \d+ SHARDS|\nWITH \(\n.*/gs,"");if(s(r)===s(i))return;let a={...e,table:`${e.table}_fit`};await t(`CREATE TABLE IF NOT EXISTS ${y(a)}${Et(i)}`),await bt(t,e,a,!1,o),await t(`ALTER CLUSTER SWAP TABLE ${y(a)} TO ${y(
    e)} WITH (drop_source = true)`)}var he=900,q=({schema:t})=>t===O;async function Ge({sql:t,config:e}){let o=(e.migrations?.files??[]).flatMap(({statements:r})=>r.map(i=>i.sql)),n=({table:r})=>new RegExp(`(?<!\\w)(?:${Wt([r.replaceAll('"','""')])})(?!\\w)`,"i").test(o.join(`
    `));return(await k(t)).filter(r=>r.type==="BASE TABLE"&&!q(r)&&n(r))}async function je(t,e){let{sql:o}=t,n=await J(o,e),r=n.filter(a=>!q(a)),i=T([...r.filter(({partition:a})=>!a),...n.some(q)?await Ge(t):[]]).map(p);if(i.length>0)throw new d({code:"restore-tables-exist",tables:i});let s=r.length>0?(await nt(o)).filter(a=>!te(a)):[];for(let a of r)if(s.some(l=>tt(a,l))||await j(o,a)>0)throw new d({
    code:"restore-has-rows",pieces:[L(a)]})}async function we(t){let e=await t(`SELECT DISTINCT schema_name AS "schema", table_name AS "table", recovery['type'] AS type FROM sys.shards
         WHERE "primary" AND coalesce(partition_ident, '') = '' OR "primary" AND recovery['type'] = 'SNAPSHOT' ORDER BY 1, 2, 3`);return o=>e.filter(n=>p(n)===p(o)).map(({type:n})=>n)}async function Rn(t,e){let o=await we(t),n=T(e).filter(r=>o(r).includes("EMPTY_STORE"));if(n.length>0)throw new d({code:"restore-tables-exist",tables:n.map(p)})}async function Ue({sqlWithin:t}){let e=await pe(t(he));if(e)
    throw new u({code:"snapshot-running",snapshot:e})}var Xe=async(t,e)=>(await k(t)).filter(({table:o})=>o.startsWith(e));async function On(t,{parts:e},o){let{sql:n}=t,r=t.sqlWithin(he),i=e.some(({partition:c})=>c),a=(i?T(await J(n,e.map(c=>D(c,o)))):await Xe(n,o)).map(({schema:c,table:m})=>({schema:c,table:m.slice(o.length)}));a.sort((c,m)=>Number(q(m))-Number(q(c))),i||await je(t,a);let l=await J(n,
    a);for(let c of a){let m=D(c,o);if(!l.includes(c)){await fe(r,m,c.table);continue}if(q(c)){await r(`ALTER CLUSTER SWAP TABLE ${y(m)} TO ${y(c)} WITH (drop_source = true)`);continue}await ue(r,m,c,!1);for(let S of e.filter(f=>p(f)===p(c)))await bt(r,D(S,o),c,!1,S);await G(n,m)}}async function Pn(t,{snapshot:e,parts:o,partitions:n},r){let i=new Set(n.map(p)),s=[];for(let a of T(o).filter(l=>i.has(p(
    l))))(await yt(t,D(a,r))).length>0&&s.push(a);if(e.kind!=="archive")return s.length>0?[{code:"restore-blocked",tables:s.map(p)}]:[];for(let a of s)await at(t,D(a,r));return[]}var Ke=t=>T(t).map(e=>P(p(e)));async function Se(t){let{value:e,version:o}=await A(t,R.restore);if(e)return;let n=await t.sql(`SELECT DISTINCT schema_name AS "schema", table_name AS "table" FROM sys.shards
         WHERE "primary" AND recovery['type'] <> 'SNAPSHOT' ORDER BY 1, 2`),r=(await k(t.sql)).filter(i=>!n.some(s=>Ft(s,i)));await Yt(t,{id:"",phase:"failed",snapshot:"",at:0,earlier:[],blank:!0,made:Ke(r)},o)}async function Nn(t,{prefix:e,made:o,had:n=[]}){let{sql:r}=t,i=(s,a)=>s.includes(P(p(a)));if(e){let s=T([...await k(r),...await nt(r)]).filter(({table:a})=>a.startsWith(e));s.length>0&&await Ue(
    t);for(let a of s)await G(r,a)}else if(o){let s=await k(r),a=new Set(s.map(p));for(let c of T(await nt(r)).filter(m=>!a.has(p(m))))i(o,c)&&await G(r,c);let l=await we(r);for(let c of s.filter(m=>!i(n,m)))c.type!=="BASE TABLE"?await r(`DROP ${c.type==="VIEW"?"VIEW":"FOREIGN TABLE"} ${y(c)}`):i(o,c)&&!l(c).includes("EMPTY_STORE")&&await G(r,c)}}async function st(t){let{value:e}=await A(t,R.recovery);return e?.cluster===t.clusterId?e:void 0}async function Ee({sql:t}){return(await qt(t)).some(e=>e.startsWith(gt.restore))?(await t("SELECT name FROM sys.users WHERE name = 'system'")).length===0:!1}async function be(t){let e=await st(t);if(e||!t.config.backup)return e?.state??"free";let o=await jt(t.sql)||await Ee(t);return(await st(t))?.state??
    (o?"held":"free")}async function v(t,e,o){let{kube:n,config:r,clock:i,clusterId:s}=t,{value:a,version:l}=await A(t,R.recovery),c=JSON.stringify({cluster:s,state:e,remarks:o,at:e==="free"?i.now():void 0});a?.cluster===s&&(a.state==="free"||JSON.stringify(a)===c)||await n.patch("ConfigMap",r.stateConfigMap,{metadata:{resourceVersion:l,annotations:{[R.recovery]:c}},data:{[Tt]:e==="held"?"true":null}})}
    var ge=({request:t,own:e},o)=>!St(t)||e===!0&&o.some(({name:n,kind:r})=>n===t.snapshot&&(r==="safety"||r==="archive"));function Ve(t,e,o){let{request:n,own:r}=t;if(ge(t,e))return"partial";if(r&&n.snapshot==="latest")return;let i=V(n.snapshot),s=a=>{let l=e.filter(({kind:c,cluster:m})=>c==="entry"&&m===a.cluster);return l.length>0?l.some(c=>M(c,n)):a.cluster!==i?.cluster&&a.time>(i?.time??0)};return o.
    filter(N).some(s)||e.some(a=>M(a,n,!0))?"spent":void 0}function ye({config:t,clusterId:e},o,n){let r=[...t.systemPassword.generated?["system"]:[],...t.principals.flatMap(({name:l,generate:c})=>c?l:[])],i=r.length>0?[{code:"passwords-renewed",users:r}]:[],s=o.find(({name:l})=>l===n);if(s?.lacks==="tables"){let l=o.find(c=>c.cluster===s.cluster&&Q(c));i.unshift({code:"restored-incomplete",snapshot:n,
    whole:l?.name})}let[a]=n==="latest"?wt(o,g(e)):[];return a?.lacks==="tables"?[{code:"newer-incomplete",snapshot:a.name},...i]:i}async function Je(t,{store:e}){return Kt(t,e,"history").catch(o=>{let n=o instanceof F?o.reason:void 0;throw!n||!("store"in n&&"detail"in n)?o:new u({code:"store-unknown",store:n.store,detail:n.detail})})}async function Bn(t){let{backup:e,restore:o}=t.config,n=await be(t);
    if(n==="free")return;if(!e)return v(t,"free");!await st(t)&&await Ee(t)&&await Se(t),n==="held"&&await v(t,"held");let r=await Je(t,e),i=r.filter(l=>(N(l)||l.kind==="other")&&(B(l)||I(l))),[s]=i;if(i.some(({cluster:l})=>l===g(t.clusterId)))return v(t,"free");if(!s)return o&&ge(o,r)&&r.some(l=>M(l,o.request))&&await Xt(t),v(t,"free");let a=o&&Ve(o,r,i);if(o&&!a){let l=o.own&&ye(t,r,o.request.snapshot);
    return v(t,"requested",l)}if(e.ifLost)return v(t,"automatic",ye(t,r,"latest"));throw await v(t,"held"),new d(o&&a?{code:"request-unfit",newest:s.name,snapshot:o.request.snapshot,why:a}:{code:"backups-found",store:Dt(e.store),newest:s.name})}var Mn=({store:t})=>({store:t,request:{snapshot:"latest",type:"all",tables:[],sections:[],partitions:[]},implied:!0,own:!0});async function Yn(t){let{remarks:e}=await st(
    t)??{};return await v(t,"free",e),e}async function Gn(t){return await be(t)==="free"?Ut(t):"blank"}var Qe=30,Ze=2;async function Jn(t){let e={code:"cluster-unreachable",detail:"no pod is running"},o=0,n=[];for await(let r of await t.routes(t)){o++;let i=a=>Ot(l=>r(l,a)),s=i(Qe);try{let a=await It(t.config.sql.via==="exec"?s:i(Ze));if(a&&!await Lt(s))return{...t,sql:s,sqlWithin:i,clusterId:a};e={code:a?"state-not-recovered":"no-master"}}catch(a){a instanceof x&&n.push(a.message),e={code:"cluster\
    -unreachable",detail:_(a)}}}throw n[0]&&n.length===o?new F({code:"sql-refused",detail:n[0]},vt):new u(e)}export{oe as a,ne as b,po as c,re as d,ve as e,Ae as f,Ce as g,fo as h,uo as i,ho as j,ie as k,le as l,en as m,D as n,on as o,St as p,Ko as q,je as r,we as s,Rn as t,On as u,Pn as v,Ke as w,Nn as x,be as y,Bn as z,Mn as A,Yn as B,Gn as C,Jn as D};
  tasks.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as y}from"./chunk-QDWVNLXZ.mjs";import{a as U}from"./chunk-L255JKUB.mjs";import{a as K,b as M}from"./chunk-VDJESBPP.mjs";import{a as W,b as k}from"./chunk-3S52WVFY.mjs";import{b as A,c as N,d as I}from"./chunk-4PD56M3N.mjs";import{F as x,G as l,J as $,Q as L,S as F,a as u,e as v,f as O,g as b,k as C,l as _,p as w,q as m}from"./chunk-JDVSSVID.mjs";import"./chunk-TPZZIJSM.mjs";import{setTimeout as ye}from"node:timers/promises";import{readFileSync as E}from"node:fs";var R="/var/run/secrets/kubernetes.io/serviceaccount",J="cdk8s-cratedb-tasks",Y={ConfigMap:"api/v1/namespaces/*/configmaps",Secret:"api/v1/namespaces/*/secrets",PersistentVolumeClaim:"api/v1/namespaces/*/persistentvolumeclaims",Pod:"api/v1/namespaces/*/pods",StatefulSet:"apis/apps/v1/namespaces/*/statefulsets"},Q=429,j=(i,t)=>new x({code:"api-refused",status:i,detail:JSON.parse(t).message},$),S=class{secretsSeen=new Set;url(t,e,o){
    let{KUBERNETES_SERVICE_HOST:r="",KUBERNETES_SERVICE_PORT:a}=process.env,n=Y[t].replace("*",o??E(`${R}/namespace`,"utf8"));return new URL(`https://${r.includes(":")?`[${r}]`:r}:${a}/${n}/${e}`)}credentials(){return{ca:E(`${R}/ca.crt`),headers:{authorization:`Bearer ${E(`${R}/token`,"utf8")}`}}}get(t,e,o){return this.call("GET",t,e,void 0,o)}async patch(t,e,o,r){await this.call("PATCH",t,e,JSON.stringify(
    o),r)}async evict(t,e){let o={apiVersion:"policy/v1",kind:"Eviction",metadata:{name:t},deleteOptions:{preconditions:{uid:e}}},{status:r,body:a}=await this.send("POST","Pod",`${t}/eviction`,JSON.stringify(o));if(r===Q)return!1;if(r<300||r===404||r===409)return!0;throw j(r,a)}async secret(t){return(await this.versionedSecret(t)).value}async versionedSecret({name:t,key:e}){let{data:o,metadata:r}=await this.
    get("Secret",t),a=Buffer.from(o?.[e]??"","base64").toString();if(a==="")throw new l({code:"secret-missing",name:t,key:e});return this.secretsSeen.add(a.trim()),{value:a,version:`${r.uid}/${r.resourceVersion}`}}redacted(t){return[...this.secretsSeen].filter(e=>e.length>3).reduce((e,o)=>e.replaceAll(o,"[secret]"),t)}send(t,e,o,r,a){let{ca:n,headers:s}=this.credentials(),c=t==="POST"?"application/jso\
    n":"application/merge-patch+json";return y(this.url(e,t==="PATCH"?`${o}?fieldManager=${J}`:o,a),{method:t,ca:n,headers:{...s,"content-type":c},timeout:15e3},r)}async call(t,e,o,r,a){let{status:n,body:s}=await this.send(t,e,o,r,a);if(n===404)throw new l(e==="Secret"?{code:"secret-missing",name:o}:{code:"object-missing",kind:e,name:o});if(n<300)return JSON.parse(s);throw j(n,s)}};import{connect as q}from"node:net";var H=Buffer.of(69,83,255,255,255,255),z=1500,X=5e3;function V(i,t=u.transport){let e=q({host:i,port:t,timeout:z});return new Promise(o=>{e.on("connect",()=>e.setTimeout(X).write(H)),e.on("data",r=>o(r[0]===H[0]));for(let r of["timeout","error","close"])e.on(r,()=>o(!1))}).finally(()=>e.destroy())}import{lookup as ne}from"node:dns/promises";import{Agent as se}from"node:https";import{once as Z}from"node:events";import{connect as ee}from"node:net";import{setTimeout as te}from"node:timers/promises";var oe=100,re=20;async function B(i,t){let e=[],o=[];try{for(let r=0;r<re;r++){for(let s of i){let c=ee({host:s,port:t}).on("error",()=>{});e.push(c),o.push(Z(c,"connect").then(()=>s))}let a=te(oe,void 0),n=await Promise.race([Promise.any(o).catch(()=>a),a]);if(n)return[n,...i.
    filter(s=>s!==n)]}return i}finally{for(let r of e)r.destroy()}}var ie=1e3,ae=i=>new se({...N,pskCallback:()=>({identity:"task",psk:I(i)}),checkServerIdentity:()=>{},maxCachedSessions:0,keepAlive:!0,timeout:ie});function ce(i,t){let e=t.trim(),o={token:Buffer.from(e).toString("latin1"),"content-type":"application/json"},r={method:"POST",agent:i.protocol==="https:"&&ae(e)};return async(a,n)=>{let s={...r,headers:{...o,[v]:n},timeout:(n+1)*1e3};return(await y(i,
    s,a)).body}}async function D(i,t){let e=await M(i,t);return e?.containers.includes("crate-control")&&!e.annotations[A]?e.address:void 0}var pe=/wrong version number|packet length too long/,de=/bad record mac/;async function*fe(i,t,e,o=u.control){let r=(n,s)=>ce(new URL(`${n}://${s.includes(":")?`[${s}]`:s}:${o}/exec`),e),a=!1;for(let n of t){let s=r("https",n);yield(c,d)=>s(c,d).catch(p=>{throw de.
    test(m(p))?new Error(`the sidecar at ${n} has another token. It follows its Secret within about a minute.`):pe.test(m(p))?(a=!0,new Error(`${n} answers without TLS. If its pod runs an outdated sidecar.image, delete that pod.`)):p})}if(a)for(let n of K(i)){let s=await D(i,n);s&&(yield async(c,d)=>{if(await D(i,n)!==s)throw new Error(`the pod ${n} has been replaced`);return r("http",s)(c,d)})}}async function me(i){
    return(await ne(i.replace(/\.?$/,"."),{all:!0}).catch(e=>{throw new l({code:"dns-failed",host:i,detail:m(e)})})).map(({address:e})=>e)}async function G(i){let{config:t,kube:e}=i,o=t.sql;if(o.via==="exec"){let{postThroughExec:a}=await import("./pod-exec-L5XTUS5E.mjs").catch(U);return o.pods.map(n=>(s,c)=>a(e,n,o.url,s,c))}let r=await e.secret(o.token);return fe(i,await B(await me(o.host),u.control),
    r)}var le=12e4,ue=3e5,ge=6e5;async function P(i,t){let{kube:e,clock:o}=i,r=o.now(),a=async()=>JSON.parse((await e.get("ConfigMap",t.configMap)).data?.[O]??""),n={steps:new k(o),revision:"",since:r},s=t.revision,c;for(;;await o.sleep(o.now()-r<ge?W:1e4)){let d=await a().catch(T=>w.warn(`Cannot read the configuration: ${m(T)}`));if(!d||s&&s!==d.revision&&o.now()-r<le)continue;s=void 0,n.revision!==d.revision&&
    (n={steps:new k(o),revision:d.revision,since:o.now()}),o.now()-n.since>ue&&(n.steps.forgetEnded(),n.since=o.now());let{steps:p}=n,g={...i,config:d};await p.repeat(t.name,async()=>{if(await t.pass(g,p),(await a()).revision!==d.revision)throw new l({code:"config-changed"})});let f=F(g,p.result,p.reports),h=`${f.result}${f.message&&` - ${f.message.replaceAll(`
    `,"; ")}`}`;if((p.ended||h!==c)&&(w[f.result==="failed"?"error":"info"](h),await(t.name==="schedule"?t.publish?.(g,f):L(g,t.name,f,p.ended))?.catch(T=>w.warn(`Cannot record the result: ${m(T)}`))),p.ended)return f;c=h}}async function Xe(i,t,e){if(!t||!Object.hasOwn(C,i)||i==="schedule"&&!e)throw new Error(`Usage: crate-control [${_.join("|")} CONFIGMAP [REVISION or SCHEDULE]]`);let o={kube:new S,clock:{now:Date.now,sleep:ye},routes:G,ping:V},r=(n,s)=>P(o,{name:n,pass:s,configMap:t,revision:e});return(await{converge:async()=>r("converge",(await import("./converge-ZD4CG6FW.mjs")).converge),backup:async()=>r("bac\
    kup",(await import("./backup-UYCXVCAS.mjs")).backupTask()),lifecycle:async()=>r("lifecycle",(await import("./lifecycle-YY3KSM4W.mjs")).lifecycleTask()),rollout:async()=>r("rollout",(await import("./rollout-WFEAOUM2.mjs")).rolloutTask()),schedule:()=>import("./schedule-SO2UZ7FK.mjs").then(({scheduleTask:n,jobOf:s})=>P(o,n(t,e,s(process.env)))),drill:()=>import("./drill-LBRZ7IE6.mjs").
    then(({drillOn:n,podNode:s})=>n(s(),o,t))}[i]()).result==="failed"?b:0}export{Xe as runTask};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-runtime-smallest.backup
  namespace: data
data:
  backup-UYCXVCAS.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a,b,c}from"./chunk-PDV4MJAX.mjs";import"./chunk-WS6FZN5O.mjs";import"./chunk-UKHMX5IH.mjs";import"./chunk-ZJPQTVV5.mjs";import"./chunk-YZQ2LEP4.mjs";import"./chunk-QBDXNHRU.mjs";import"./chunk-JDVSSVID.mjs";import"./chunk-TPZZIJSM.mjs";export{a as Backup,c as backupTask,b as kindOfJob};
  chunk-PDV4MJAX.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{f as z}from"./chunk-WS6FZN5O.mjs";import{a as C,d as $}from"./chunk-UKHMX5IH.mjs";import{C as U,D as q,a as x,j as E,l as N}from"./chunk-ZJPQTVV5.mjs";import{O as _,P as I,T as m,U as b,V as W,ba as G,ca as H,h as A,ka as J,oa as M,u as D,y as L}from"./chunk-YZQ2LEP4.mjs";import{G as c,H as l,N as T,P as O,R as P,S as B,d as u,p as y}from"./chunk-JDVSSVID.mjs";import{
    d as S,g as h,i as v,k as R}from"./chunk-TPZZIJSM.mjs";import{randomBytes as K}from"node:crypto";async function F(n,{store:t,keep:o},a){let{sql:e,clock:s,clusterId:i}=n,r=await J(n);if(r)throw new c({code:"restore-running",snapshot:r});if(await H(n,`DROP SNAPSHOT ${h(a)}`))throw new c({code:"snapshots-busy"});let k=(await G(n,t,[a])).filter(({cluster:p})=>p===L(i)),V=[await M(n),await z(n)];for(let{name:p}of $(k,o,s.now()).filter(f=>!V.includes(f.name)))await e(`DROP SNAPSHOT ${h(a,p)}`).catch(
    v(S.snapshotUnknown)).catch(f=>{throw R(f)?new c({code:"snapshots-busy"}):f}),y.info(`Deleted the snapshot ${p}.`);let g=k.filter(_).map(({name:p})=>p);return g.length>0?[{code:"snapshots-unreadable",snapshots:g}]:[]}var Q=3e5;async function X(n){if(await U(n)!=="blank")return;let{value:t}=await P(n,u.converge),o=t?.steps?.find(({step:e,result:s})=>(e==="store"||e==="restore")&&s==="failed"),a={code:n.config.restore&&o?.step!=="store"?"restore-first":"store-first"};throw o&&t?.revision===n.config.revision?new l(a):new c(a)}var w=class{nonce;kind;taking=new N;redSince;before;snapshot;constructor(t,o="manual"){[
    this.nonce,this.kind]=[t,o]}async take(t,o){if(!this.snapshot){await X(t);let r=await this.taking.take(t,o,{kind:this.kind,label:this.nonce,underLease:d=>x(t,"backup",d),contents:()=>this.contents(t),adopts:()=>!0});r.lacks!=="tables"&&await this.record(t,r),this.snapshot=r}let{name:a,lacks:e}=this.snapshot;if(e!=="tables")return[{code:"snapshot-taken",snapshot:a}];let s=this.before?void 0:await m(
    t.sql),i=this.before?.lacking??b(s,s.tables);throw new l({code:"backup-incomplete",snapshot:a,tables:i})}async contents({sql:t,clock:o,config:a}){await E(t);let e=await m(t);if(e.red.size>0&&(await C(t)||(await A(t)).recovering)&&o.now()-(this.redSince??=o.now())<Q)throw new c({code:"primaries-awaited",tables:[...e.red.keys()]});if(b(e,e.tables).length===0){this.before={...e,lacking:[]};let d=e.blobTables.
    length>0&&!a.backup?.skipBlobTables;return{clause:"ALL",args:[],lacks:d?"blobs":void 0}}let{contents:i,lacking:r}=await W(t,e,e.tables);if(!i)throw new l({code:"tables-unreadable",tables:r});return this.before={...e,lacking:r},{...i,lacks:"tables"}}async record(t,o){let a=I(o).sort().slice(0,T),{filled:e}=await m(t.sql),s=[{code:"snapshot-taken",snapshot:o.name}],i={...B(t,"done",[{step:"snapshot",
    result:"done",reasons:s}]),message:o.name,tables:a,filled:this.before?.filled.filter(r=>a.includes(r)&&e.includes(r))};await O(t,u.goodBackup,i)}},Y=n=>n===void 0||/^crate-backup-.+-\d{8}$/.test(n)?"auto":"manual";function Rt(n=K(2).toString("hex"),t=Y(process.env[D])){let o=new w(n,t);return async(a,e)=>{let s=a.config.backup;if(!s)throw new l({code:"backups-removed"});let i=await q(a);await e.run(
    "snapshot",()=>o.take(i,s.store));let{snapshot:r}=o;r&&(r.lacks==="blobs"&&await e.run("blobs",async()=>{throw new l({code:"blob-tables-skipped",tables:(await m(i.sql)).blobTables})}),await e.run("retention",()=>F(i,s,r.repository)))}}export{w as a,Y as b,Rt as c};
  chunk-WS6FZN5O.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{R as a}from"./chunk-JDVSSVID.mjs";var o={last:"cloud.crate.io/last-drill",passed:"cloud.crate.io/last-good-drill"},r={failed:"CRATE_DRILL_FAILED",passedAt:"CRATE_DRILL_PASSED_AT",seconds:"CRATE_DRILL_SECONDS"},l="cdk8s_drill",c="/run/drill",p={settings:"settings",ended:"ended"};function d({result:t,started:e,at:n}){return t!=="done"?t==="failed"?{[r.failed]:"true"}:{}:{[r.failed]:null,[r.passedAt]:String(Math.floor(Date.parse(n)/1e3)),[r.seconds]:String(Math.round((Date.parse(n)-Date.parse(e))/1e3))}}function u({kube:t,config:e},n){let s=JSON.stringify(n),i={[o.last]:s,...n.result==="done"&&{[o.passed]:s}};return t.patch("ConfigMap",e.stateConfigMap,{metadata:{annotations:i},
    data:d(n)})}async function L(t){if(!t.config.drill)return;let{value:e}=await a(t,o.last);return e?.result==="waiting"&&t.clock.now()<Date.parse(e.deadline)?e.snapshot:void 0}export{o as a,l as b,c,p as d,u as e,L as f};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-runtime-smallest.rollout
  namespace: data
data:
  rollout-WFEAOUM2.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{b as oe}from"./chunk-3S52WVFY.mjs";import{a as ue}from"./chunk-PDV4MJAX.mjs";import"./chunk-WS6FZN5O.mjs";import{a as de,c as le,d as ce}from"./chunk-WHOTA4XS.mjs";import"./chunk-4PD56M3N.mjs";import"./chunk-UKHMX5IH.mjs";import{D as se,a as ie}from"./chunk-ZJPQTVV5.mjs";import{e as re,f as L,g as W,h as ae}from"./chunk-YZQ2LEP4.mjs";import"./chunk-QBDXNHRU.mjs";
    import{E as b,F as v,G as p,H as x,J as ee,O as ne,Q as te,S as _,p as M,q as z,r as h,s as g,t as Q}from"./chunk-JDVSSVID.mjs";import{e as X}from"./chunk-TPZZIJSM.mjs";var me={"@hourly":"0 * * * *","@daily":"0 0 * * *","@midnight":"0 0 * * *","@weekly":"0 0 * * 0","@monthly":"0 0 1 * *","@yearly":"0 0 1 1 *","@annually":"0 0 1 1 *"},fe="sun mon tue wed thu fri sat",pe=[[0,59],[0,23],[1,31],[1,12,"jan feb mar apr may jun jul aug sep oct nov dec"],[0,6,fe]];function Te(n,[e,t,o=""]){let r=/^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(0*[1-9]\d{0,3}))?$/.exec(n);if(!r)return[];
    let a=f=>/^\d+$/.test(f)?Number(f):o.split(" ").indexOf(f.toLowerCase())+e,[,i,s,l]=r,d=i?a(i):e,c=s?a(s):i&&!l?d:t,m=[];if(e<=d&&c<=t)for(let f=d;f<=c;f+=Number(l??1))m.push(f);return m}function Ne(n){let e=(Object.hasOwn(me,n)?me[n]:n).split(" ");if(e.length!==pe.length)return;let t=e.map((d,c)=>d.split(",").map(m=>Te(m,pe[c])));if(t.flat().some(d=>d.length===0))return;let[o=[],r=[],a=[],i=[],s=[]]=t.
    map(d=>[...new Set(d.flat())].sort((c,m)=>c-m)),l=[e[2],e[4]].some(d=>/(^|,)[*?](\/0*1)?(,|$)/.test(d));return{minutes:o,hours:r,runsOn:(d,c,m)=>i.includes(d)&&(l?a.includes(c)&&s.includes(m):a.includes(c)||s.includes(m))}}function $(n,e,t,o){let r=Ne(n);if(!r)return;let a={month:"numeric",day:"numeric",hour:"numeric",minute:"numeric"},i=new Intl.DateTimeFormat("en-US",{timeZone:e,hourCycle:"h23",
    weekday:"short",...a});for(let s=(Math.floor(t/6e4)+1)*6e4;s<=o;){let l=Object.fromEntries(i.formatToParts(s).map(({type:w,value:u})=>[w,u])),[d,c]=[Number(l.hour),Number(l.minute)],m=fe.split(" ").indexOf(l.weekday.toLowerCase()),f=r.runsOn(Number(l.month),Number(l.day),m),y=f&&r.hours.includes(d);if(y&&r.minutes.includes(c))return s;s+=(y?1:60-c+(f?0:Math.max(22-d,0)*60))*6e4}}var Me=12e4,R=({outdated:n,held:e})=>n&&!e,U=({votes:n,masterEligible:e})=>n&&!e;function P(n,e){if(!U(e))return;let t=n.filter(({masterEligible:r})=>r);if(t.length<de)return{code:"rollout-few-voters",node:e.node};let o=t.filter(({votes:r,phase:a})=>!r||a!=="ready").map(({node:r})=>r);return o.length>0?{code:"rollout-votes",node:e.node,nodes:o}:void 0}function ye(n,e,t,o){return n.find(r=>{let{node:a,
    phase:i,line:s,revision:l,created:d=o}=r;if(!r.outdated||e.some(({name:m})=>m===a)||P(n,r))return!1;let c=n.some(m=>m.phase==="ready"&&m.revision===l);return i==="starting"&&s&&g(t,s)?!c:r.held?!1:i==="failing"?!c||s===h(t):i==="misplaced"||i==="starting"&&!c&&o-d>Me})}function G(n,e,t){let o=a=>{let{node:i,phase:s,masterEligible:l}=a,d=e.find(({name:m})=>m===i),c=!d||!g(d.version,t);return[s==="r\
    eady",U(a),c,l,d?.elected===!0].map(Number).join("")},r=(a,i)=>U(a)?ce({name:a.node,elected:!1},{name:i.node,elected:!1}):0;return n.filter(R).toSorted((a,i)=>o(a).localeCompare(o(i))||r(a,i))[0]}var _e=[5,6,7],Ae="count(*)",F=`count(*) FILTER (WHERE ${L})`;async function V(n){return n(`SELECT id, name, version['number'] AS version, id = (SELECT master_node FROM sys.cluster) AS elected
           FROM sys.nodes WHERE version['number'] IS NOT NULL ORDER BY name`)}async function C(n,e,...t){return(await n(`SELECT DISTINCT table_schema || '.' || table_name AS name FROM sys.allocations
           GROUP BY table_schema, table_name, partition_ident, shard_id HAVING ${e} ORDER BY 1 LIMIT 50`,t)).map(({name:r})=>r)}var q=n=>C(n,`${F} = 0`),ke=/is already allocated to|setting \[.*\] filters|awareness attribute|too many copies of the shard|too many shards/;async function ge(n){let e=await n(`SELECT table_schema || '.' || table_name AS name, decisions FROM sys.allocations WHERE NOT ${L}`),
    t=({decisions:o})=>!o?.every(({explanations:r})=>r?.some(a=>ke.test(a)));return[...new Set(e.filter(t).map(({name:o})=>o))]}async function we(n){let e=await C(n,`${F} = 1`),t=e.length>0?await ge(n):[];return e.filter(o=>!t.includes(o))}async function De(n,e){let t=`${Ae} > 1 AND ${F} = 1 AND ${W}`;if((await C(n,t,e)).length===0)return[];let o=await ge(n);return C(n,`${t} AND table_schema || '.' ||\
     table_name = ANY(?)`,e,o)}var O=(n,e,t)=>n.filter(({node:o,phase:r})=>!e.some(({name:a})=>a===o)||(o===t?.node?r==="stopping":r!=="ready")).map(({node:o})=>o);async function he(n,{members:e,shrinking:t},o,r){let a=O(e,o,r);if(a.length>0)return{code:"rollout-nodes-down",nodes:a};if(t)return{code:"rollout-scaling",statefulSet:t};let i=P(e,r);if(i)return i;let{id:s,name:l}=o.find(y=>y.name===r.node),
    d=await q(n);if(d.length>0)return{code:"rollout-red",tables:d};let c=await n("SELECT node_id FROM sys.node_checks WHERE id = ANY(?) AND NOT passed",[_e]),m=o.filter(y=>c.some(({node_id:w})=>w===y.id));if(m.length>0)return{code:"rollout-disks-full",nodes:m.map(y=>y.name)};if((await ae(n)).recovering)return{code:"rollout-recovering"};let f=await De(n,s);if(f.length>0)return{code:"rollout-only-copy",
    node:l,tables:f};if((await re(n)).includes(l)&&(await C(n,W,s)).length>0)return{code:"rollout-draining",node:l}}var Ie=366*864e5,Se=({cron:n,timeZone:e,minutes:t},o)=>$(n,e,o-t*6e4,o)!==void 0;function be({cron:n,timeZone:e},t){let o=$(n,e,t,t+Ie);return o===void 0?void 0:new Date(o).toISOString()}var A={mode:"cloud.crate.io/rollout",mark:"cloud.crate.io/rollout-hash",hold:"cloud.crate.io/hold",masterEligible:"cloud.crate.io/master-eligible"},K="CRATE_APPROVED_LINE",k="CRATE_ROLLOUT_PROGRESS",Y="cloud.crate.io/refused-upgrade",ve=/^line=(\d+\.\d+)$/m;var Le=3e3,We=10;function $e(n,e){let t=({containers:r,initContainers:a=[],...i})=>JSON.stringify([...[...a,...r].map(({resources:s})=>s?.requests),...["nodeSelector","affinity","topologySpreadConstraints","priorityClassName"].map(s=>i[s]),...["schedulerName","runtimeClassName","schedulingGates"].map(s=>i[s]),i.volumes?.find(({name:s})=>s==="backups")]),o=JSON.stringify(n.tolerations??[]);return t(
    n)===t(e)&&(e.tolerations??[]).every(r=>o.includes(JSON.stringify(r)))}function Ee({metadata:n,spec:e,status:t},o){if(n.deletionTimestamp)return"stopping";let r=t.conditions?.find(({type:s})=>s==="Ready");if(r?.status==="True")return"ready";if(!e.nodeName)return!o||$e(e,o)?"unplaced":"misplaced";let a=({state:s})=>!!s?.terminated?.exitCode||/Err|BackOff|Invalid/.test(s?.waiting?.reason??"");return[
    ...t.initContainerStatuses??[],...t.containerStatuses??[]].some(a)?"failing":Date.parse(r?.lastTransitionTime??"")-Date.parse(t.startTime??"")>Le?"unready":"starting"}function Ue(n,e){return n.via==="exec"?JSON.stringify(e).includes(n.url):(e.initContainers??[]).flatMap(({env:t=[]})=>t.map(({valueFrom:o})=>o?.secretKeyRef)).some(t=>t?.name===n.token.name&&t.key===n.token.key)}var Re=({kube:n},e)=>n.
    get("Pod",e).catch(t=>{if(!(t instanceof v&&t.reason.code==="object-missing"))throw t});async function H(n,e){let t=await Re(n,e);return{uid:t?.metadata.uid,ready:t!==void 0&&Ee(t)==="ready"}}async function j({kube:n,config:e},{statefulSet:t}){let o=await n.get("StatefulSet",t),{metadata:r,spec:a,status:i}=o;if(r.annotations?.[A.mark]!==e.rollout?.marks[t]||a.updateStrategy.type!=="OnDelete"||i.observedGeneration!==
    r.generation)throw new p({code:"rollout-unapplied",statefulSet:t});return o}function Ge(n,e,t,o,r){let a=r?.metadata.labels?.["controller-revision-hash"],i=r?.spec.containers.find(({name:l})=>l==="crate")?.command?.join(`
    `),s=t.metadata.annotations?.[A.masterEligible]==="true";return{pod:`${e.statefulSet}-${o}`,node:e.nodePrefix+o,statefulSet:e.statefulSet,held:t.metadata.annotations?.[A.hold]==="true",masterEligible:s,votes:le(r?.metadata.annotations)??s,phase:r?Ee(r,t.spec.template.spec):"absent",outdated:r!==void 0&&a!==t.status.updateRevision,reachable:r!==void 0&&Ue(n,r.spec),uid:r?.metadata.uid,revision:a,created:r&&
    Date.parse(r.metadata.creationTimestamp),line:ve.exec(i??"")?.[1]}}async function B(n){let e=[],t;for(let o of n.config.groups){let r=await j(n,o);r.status.replicas>o.replicas&&(t=o.statefulSet);let a=Array.from({length:o.replicas},(s,l)=>o.replicas-1-l),i=async s=>Ge(n.config.sql,o,r,s,await Re(n,`${o.statefulSet}-${s}`));for(;a.length>0;)e.push(...await Promise.all(a.splice(0,We).map(i)))}return{
    members:e,shrinking:t}}var S=(n,e)=>ne(n,()=>Fe(n,e));async function Fe({kube:n,config:e},t){let{metadata:o,data:r={}}=await n.get("ConfigMap",e.stateConfigMap),a={line:r[K]??null,refusal:o.annotations?.[Y]??null},i=JSON.parse(a.refusal??"null"),s=a.line&&!g(a.line,e.version)?{approved:!0}:i?.revision===e.revision?{refusal:i}:t,l=s!==void 0&&"approved"in s,d=s&&"refusal"in s?s.refusal:void 0,c={line:l?h(e.version):a.line,
    refusal:d?JSON.stringify(d):null};return(c.line!==a.line||c.refusal!==a.refusal)&&await n.patch("ConfigMap",e.stateConfigMap,{metadata:{resourceVersion:o.resourceVersion,annotations:{[Y]:c.refusal}},data:{[K]:c.line}}),{approved:l,refusal:d,underWay:k in r}}var T=({kube:n,config:e,clock:t},o)=>n.patch("ConfigMap",e.stateConfigMap,{data:{[k]:o?String(Math.floor(t.now()/1e3)):null}}),D=async({kube:n,
    config:e})=>k in((await n.get("ConfigMap",e.stateConfigMap)).data??{});import{randomBytes as Ve}from"node:crypto";async function qe(n,e){let t=r=>`SELECT table_schema || '.' || table_name AS name FROM information_schema.${r}
           WHERE split_part(version['created'], '.', 1)::INT < $1`;return(await n(`${t("tables")} UNION ${t("table_partitions")} ORDER BY 1 LIMIT 50`,[parseInt(e)-1])).map(({name:r})=>r)}async function Ke({sql:n,config:e},t){let o=e.version;if(!Q(t,o)&&!e.rollout?.skips)return{code:"upgrade-skips",from:t,to:o};let r=await qe(n,o);return r.length>0?{code:"upgrade-old-tables",to:o,tables:r}:void 0}var I=class{backup;tries;constructor(e,t=Ve(
    2).toString("hex")){this.backup=new ue(t),this.tries=new oe(e)}async snapshot(e){let t=e.config.backup?.store,o=t?await this.tries.run("snapshot",()=>this.backup.take(e,t)):"done";if(o==="done")return[];let{reasons:r}=_(e,o,this.tries.reports).steps[0];if(o==="waiting")throw new p(r[0]);return r}async decide(e,t){let{config:o}=e,r=t.map(({version:d})=>d).reduce((d,c)=>g(c,d)?c:d),a=await Ke(e,r),i=a?
    [a]:await this.snapshot(e);for(let d of o.groups)await j(e,d);let s={revision:o.revision,from:r,to:o.version,reason:i.map(b).join("; ")},l=await S(e,i.length>0?{refusal:s}:{approved:!0});return l.approved&&M.info(`Approved the upgrade from ${r} to ${o.version}.`),l}};var Ye=250,He=15e3,je=6e5;async function Pe({clock:n},e,t){for(let o=n.now()+e;n.now()<o;await n.sleep(Ye))if(await t())return!0;return!1}function N(n){throw n instanceof X?new v({code:"sql-refused",detail:n.message},ee):n instanceof v?n:new p({code:"cluster-unreachable",detail:z(n)})}function J({refusal:n}){if(n)throw new x({code:"upgrade-refused",from:n.from,to:n.to,reason:n.reason})}async function Oe(n,e){
    let{config:t,clock:o}=n,r=t.rollout?.window;if(!(!r||Se(r,o.now())))throw e.length>0&&await D(n)?new p({code:"rollout-nodes-down",nodes:e}):new p({code:"rollout-window",window:r,opens:be(r,o.now())})}async function Ce(n,e,t){let{config:o,sql:r}=n,a=G(e.members,t,o.version);if(!a)throw new p({code:"config-changed"});await Oe(n,O(e.members,t));let i=await he(r,e,t,a).catch(N);if(i)throw new p(i);return a}
    async function Be(n,{members:e},t){let{revision:o,version:r}=n.config,a=G(e,[],r);if(!a||g(r,a.line??r)||e.some(({reachable:l,outdated:d,phase:c})=>l&&(d||c==="ready")))return;if(a.line&&!t.approved){let l={revision:o,from:a.line,to:r,reason:b({code:"upgrade-unchecked"})};J(await S(n,g(a.line,r)?{refusal:l}:{approved:!0}))}let i=e.filter(({phase:l})=>l!=="ready").map(({node:l})=>l);if(await Oe(n,i),
    i.length>0)throw new p({code:"rollout-nodes-down",nodes:i});let s=P(e,a);if(s)throw new p(s);return a}async function Je(n,{members:e},t){let o=e.filter(({line:i})=>i!==h(n.config.version)),r=O(o,t),a=e.some(({phase:i})=>i==="stopping");if(r.length>0&&(a||(await q(n.sql).catch(N)).length>0))throw new p({code:"rollout-nodes-down",nodes:r})}var Z=class{revision;upgrade;replacing;constructor({config:e,
    clock:t},o){this.revision=e.revision,this.upgrade=new I(t,o)}async pass(e,t){let{version:o}=e.config,r=this.replacing;r&&await Pe(e,He,async()=>(await H(e,r.pod)).ready)&&(this.replacing=void 0);let a=await B(e),{members:i}=a,s=await S(e);J(s);let l=i.some(u=>R(u)||u.line&&g(o,u.line));if(s.approved&&!l)return this.finish(i,s);let d=await se(e).then(async u=>({session:u,nodes:await V(u.sql).catch(
    N)})).catch(u=>({cause:u,nodes:[]})),{nodes:c}=d,m=c.filter(u=>g(o,u.version)).map(({name:u})=>u);if(m.length>0)throw new x({code:"rollout-downgrade",nodes:m,to:o});let f=ye(i,c,o,e.clock.now());if(f)throw new p(await this.evict(e,i,f,!0));if(!("session"in d)){let u=await Be(e,a,s);throw u?new p(await this.evict(e,i,u)):d.cause}let{session:y}=d;c.some(u=>!g(u.version,o))&&(s=await S(e,{approved:!0}));
    let w=!s.approved&&i.some(({line:u})=>u===h(o));if(!w&&!i.some(R))return this.finish(i,s);if(!t.reports.some(({step:u})=>u==="replicas")){let u=await we(y.sql).catch(N);await t.run("replicas",async()=>u.length>0?[{code:"rollout-unreplicated",tables:u}]:[])}throw await(w?Je(y,a,c):Ce(y,a,c)),!s.approved&&(s.underWay||await T(e,!0),J(await this.upgrade.decide(y,c)),w)?new p({code:"rollout-nodes-down",
    nodes:O(i,c)}):new p(await ie(y,"rollout",u=>this.replaceNext(y,u)))}async replaceNext(e,t){let o=await B(e),r=await Ce(e,o,await V(e.sql).catch(N));await t();let a=await this.evict(e,o.members,r);return await te(e,"rollout",_(e,"waiting",[{step:"rollout",result:"waiting",reasons:[a]}])),await Pe(e,je,async()=>(await H(e,r.pod)).uid!==r.uid),a}async evict(e,t,o,r){let{pod:a,uid:i}=o;if(await D(e)||
    await T(e,!0),!await e.kube.evict(a,i))throw new p({code:"rollout-budget",pod:a});let s=t.filter(l=>R(l)&&l!==o).length;return this.replacing={code:"rollout-replacing",pod:a,left:s,broken:r},M.info(`Evicted: ${b(this.replacing)}.`),await T(e,!0),this.replacing}finish(e,{underWay:t}){let o=e.filter(({held:r,phase:a})=>!r&&a!=="ready").map(({node:r})=>r);if(t&&o.length>0)throw new p({code:"rollout-n\
    odes-down",nodes:o})}};function Gn(n){let e;return async(t,o)=>{let{revision:r,rollout:a}=t.config;e?.revision!==r&&(e=new Z(t,n));let i=!0;try{a&&await e.pass(t,o),i=!1}catch(s){throw i=!(s instanceof x||s instanceof p&&s.reason.code==="rollout-window"),s}finally{i!==await D(t)&&await T(t,i)}}}export{Gn as rolloutTask};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-file-smallest
  namespace: data
data:
  cluster.yaml: |
    metadata:
      name: smallest
    spec:
      cluster:
        version: "6.4.1"
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-smallest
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
              app.kubernetes.io/name: smallest
      ports:
        - port: 4300
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: task
              app.kubernetes.io/name: smallest
      ports:
        - port: 5050
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-smallest
  namespace: data
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-discovery-smallest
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
    app.kubernetes.io/name: smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-control-smallest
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
    app.kubernetes.io/name: smallest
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-smallest
  namespace: data
spec:
  externalTrafficPolicy: Local
  ipFamilies:
    - IPv4
  loadBalancerSourceRanges:
    - "10.0.0.0/8"
    - "172.16.0.0/12"
    - "192.168.0.0/16"
    - "100.64.0.0/10"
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
    app.kubernetes.io/name: smallest
  type: LoadBalancer
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-converge-smallest-2336094200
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
        app.kubernetes.io/name: smallest
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - converge
            - crate-tasks-smallest
            - "20e2131c4a"
          command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=64"
            - /opt/crate-control/crate-control.js
          image: docker.io/library/node:24.11.1-bookworm-slim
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
          volumeMounts:
            - mountPath: /opt/crate-control
              name: runtime
              readOnly: true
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
      serviceAccountName: crate-tasks-smallest
      volumes:
        - name: runtime
          projected:
            sources:
              - configMap:
                  name: crate-runtime-smallest
              - configMap:
                  name: crate-runtime-smallest.converge
              - configMap:
                  name: crate-runtime-smallest.shared
              - configMap:
                  name: crate-runtime-smallest.exec
                  optional: true
              - configMap:
                  name: crate-runtime-smallest.certificate
                  optional: true
              - configMap:
                  name: crate-runtime-smallest.growth
                  optional: true
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-rollout-smallest-331a6bd982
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
        app.kubernetes.io/name: smallest
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - rollout
            - crate-tasks-smallest
            - "20e2131c4a"
          command:
            - node
            - "--max-semi-space-size=1"
            - "--max-old-space-size=64"
            - /opt/crate-control/crate-control.js
          image: docker.io/library/node:24.11.1-bookworm-slim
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
          volumeMounts:
            - mountPath: /opt/crate-control
              name: runtime
              readOnly: true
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
      serviceAccountName: crate-rollout-smallest
      volumes:
        - name: runtime
          projected:
            sources:
              - configMap:
                  name: crate-runtime-smallest
              - configMap:
                  name: crate-runtime-smallest.backup
              - configMap:
                  name: crate-runtime-smallest.rollout
              - configMap:
                  name: crate-runtime-smallest.shared
              - configMap:
                  name: crate-runtime-smallest.exec
                  optional: true
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-converge-smallest
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: smallest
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
            app.kubernetes.io/name: smallest
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - converge
                - crate-tasks-smallest
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              image: docker.io/library/node:24.11.1-bookworm-slim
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
              volumeMounts:
                - mountPath: /opt/crate-control
                  name: runtime
                  readOnly: true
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
          serviceAccountName: crate-tasks-smallest
          volumes:
            - name: runtime
              projected:
                sources:
                  - configMap:
                      name: crate-runtime-smallest
                  - configMap:
                      name: crate-runtime-smallest.converge
                  - configMap:
                      name: crate-runtime-smallest.shared
                  - configMap:
                      name: crate-runtime-smallest.exec
                      optional: true
                  - configMap:
                      name: crate-runtime-smallest.certificate
                      optional: true
                  - configMap:
                      name: crate-runtime-smallest.growth
                      optional: true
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
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: smallest
  name: crate-rollout-smallest
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: smallest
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
            app.kubernetes.io/name: smallest
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - rollout
                - crate-tasks-smallest
              command:
                - node
                - "--max-semi-space-size=1"
                - "--max-old-space-size=64"
                - /opt/crate-control/crate-control.js
              image: docker.io/library/node:24.11.1-bookworm-slim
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
              volumeMounts:
                - mountPath: /opt/crate-control
                  name: runtime
                  readOnly: true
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
          serviceAccountName: crate-rollout-smallest
          volumes:
            - name: runtime
              projected:
                sources:
                  - configMap:
                      name: crate-runtime-smallest
                  - configMap:
                      name: crate-runtime-smallest.backup
                  - configMap:
                      name: crate-runtime-smallest.rollout
                  - configMap:
                      name: crate-runtime-smallest.shared
                  - configMap:
                      name: crate-runtime-smallest.exec
                      optional: true
  schedule: "*/15 * * * *"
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
    cloud.crate.io/rollout-hash: fc4635b27a
    cloud.crate.io/template-hash: fe71e85939
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: smallest
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: hot
    cloud.crate.io/prune: smallest
  name: crate-data-hot-smallest
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: smallest
      cloud.crate.io/node-name: hot
  serviceName: cratedb
  template:
    metadata:
      annotations:
        cloud.crate.io/control-tls: "true"
        cloud.crate.io/crate-yml: |
          auth.host_based.config.0.address: "127.0.0.1"
          auth.host_based.config.0.method: "trust"
          auth.host_based.config.0.protocol: "http"
          auth.host_based.config.0.user: "crate"
          auth.host_based.config.98.method: "jwt"
          auth.host_based.config.98.protocol: "http"
          auth.host_based.config.99.method: "password"
          auth.host_based.enabled: "true"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "smallest"
          discovery.seed_hosts: "crate-discovery-smallest.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
          http.port: "4200"
          monitor.fs.health.refresh_interval: "1s"
          network.host: "0.0.0.0"
          network.publish_host: "${POD_IP}"
          node.attr.host: "${CRATE_POD_HOST}"
          node.attr.node_name: "hot"
          node.attr.zone: "${CRATE_ZONE}"
          node.data: "true"
          node.master: "true"
          node.name: "${CRATE_NODE_NAME}"
          node.store.allow_mmap: "${CRATE_ALLOW_MMAP}"
          path.data: "/data/data0"
          path.logs: "/tmp/logs"
          psql.port: "5432"
          stats.jobs_log_filter: "CASE WHEN username <> 'crate' THEN true WHEN stmt = 'SELECT description FROM sys.cluster_health' THEN false WHEN error IS NOT NULL OR stmt LIKE '%/* cdk8s:sql:%' THEN true ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END"
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: smallest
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
                    app.kubernetes.io/name: smallest
                    cloud.crate.io/node-name: hot
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: smallest
                    cloud.crate.io/node-name: hot
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: smallest
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: smallest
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
            - name: CRATE_ZONE
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: "metadata.labels['topology.kubernetes.io/zone']"
            - name: CRATE_HEAP_SIZE
              value: "1024m"
            - name: CRATE_JAVA_OPTS
              value: "-Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError"
            - name: CRATE_DISABLE_GC_LOGGING
              value: "true"
            - name: LANG
              value: C.UTF-8
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-smallest
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-smallest
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-smallest
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-smallest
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
                  name: crate-control-smallest
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: "http://127.0.0.1:4200/_sql"
            - name: METRICS_PORT
              value: "7071"
            - name: NODE_PREFIX
              value: data-hot-
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
          image: docker.io/library/node:24.11.1-bookworm-slim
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
            - mountPath: /opt/crate-control
              name: runtime
              readOnly: true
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
              app.kubernetes.io/name: smallest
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
            name: crate-topology-smallest
          name: crate-topology
        - configMap:
            name: crate-state-smallest
            optional: true
          name: crate-state
        - configMap:
            name: crate-runtime-smallest
          name: runtime
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-smallest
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
