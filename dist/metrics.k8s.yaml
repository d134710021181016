apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-tasks-metrics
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-tasks-metrics
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-metrics
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-metrics
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-metrics
      - user-system-metrics
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-hot-metrics
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-metrics-0
      - crate-data-hot-metrics-1
      - crate-data-hot-metrics-2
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-tasks-metrics
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-metrics
subjects:
  - kind: ServiceAccount
    name: crate-tasks-metrics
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-rollout-metrics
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-rollout-metrics
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-metrics
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-metrics
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-metrics
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-hot-metrics
    resources:
      - statefulsets
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-metrics-0
      - crate-data-hot-metrics-1
      - crate-data-hot-metrics-2
    resources:
      - pods
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-data-hot-metrics-0
      - crate-data-hot-metrics-1
      - crate-data-hot-metrics-2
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-rollout-metrics
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-rollout-metrics
subjects:
  - kind: ServiceAccount
    name: crate-rollout-metrics
    namespace: data
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
  name: crate-control-metrics
  namespace: data
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
  name: user-system-metrics
  namespace: data
type: Opaque
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    kustomize.toolkit.fluxcd.io/prune: disabled
    kustomize.toolkit.fluxcd.io/ssa: IfNotPresent
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
  name: crate-state-metrics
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-topology-metrics
  namespace: data
data:
  CRATE_DATA_MAJORITY: "2"
  CRATE_DATA_NODES: "3"
  CRATE_INITIAL_MASTERS: data-hot-0,data-hot-1,data-hot-2
  CRATE_REBUILD_DELAY: "600"
  CRATE_STOP_PAUSE: "4"
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-tasks-metrics
  namespace: data
data:
  config.json: |
    {
      "revision": "68d7b0b21b",
      "version": "6.4.3",
      "stateConfigMap": "crate-state-metrics",
      "sql": {
        "via": "sidecar",
        "host": "crate-control-metrics.data.svc.cluster.local",
        "token": {
          "name": "crate-control-metrics",
          "key": "token",
          "generated": true
        }
      },
      "systemPassword": {
        "name": "user-system-metrics",
        "key": "password",
        "generated": true
      },
      "groups": [
        {
          "statefulSet": "crate-data-hot-metrics",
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
          "crate-data-hot-metrics": "0dac79127d"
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-runtime-metrics
  namespace: data
data:
  crate-control.js: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    "use strict";var sr=Object.create;var _e=Object.defineProperty;var ir=Object.getOwnPropertyDescriptor;var ar=Object.getOwnPropertyNames;var cr=Object.getPrototypeOf,lr=Object.prototype.hasOwnProperty;var dr=(e,t,r,n)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of ar(t))!lr.call(e,s)&&s!==r&&_e(e,s,{get:()=>t[s],enumerable:!(n=ir(t,s))||n.enumerable});return e};var ur=(e,t,r)=>(r=e!=null?sr(cr(e)):{},dr(t||!e||!e.__esModule?_e(r,"default",{value:e,enumerable:!0}):r,e));var Yt=require("node:http"),jt=require("node:timers/promises");var G={relationUnknown:4041,schemaUnknown:4045,partitionUnknown:4046,repositoryUnknown:4047,snapshotUnknown:4048,relationExists:4093,partitionExists:4094,repositoryExists:4095,snapshotExists:4096,roleExists:4099},H=class extends Error{code;constructor(t,r){super(r),this.code=t}};function Ae(e){return async(t,r=[],n)=>{let s=await e(JSON.stringify(n?{as:n,report:{stmt:t,args:r}}:{stmt:t,args:r})),{
    cols:i,rows:o=[],error:c,detail:a}=s.startsWith("{")?JSON.parse(s):{detail:s.slice(0,200)};if(c)throw new H(c.code,c.message);if(!i)throw new Error(a||"CrateDB gave no answer");return o.map(u=>Object.fromEntries(i.map((l,f)=>[l,u[f]])))}}var ne=(...e)=>e.map(t=>`"${t.replaceAll('"','""')}"`).join("."),fr=(e,...t)=>e instanceof H&&t.includes(e.code);function K(...e){return t=>{if(fr(t,...e))return[];
    throw t}}async function Oe(e){let[t]=await e("SELECT id, master_node FROM sys.cluster");return t?.master_node?t.id:void 0}async function M(e){return(await e("SELECT description FROM sys.cluster_health").catch(K(G.relationUnknown))).some(r=>r.description.includes("state not recovered"))}var I=e=>e("SELECT id, name FROM sys.nodes");async function Ne(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FROM sys.cluster");return(t?.names??"").split(",").map(r=>r.trim()).filter(Boolean)}var Y="current_state IN ('STARTED', 'RELOCATING')",oe=`? = ANY(array_agg(node_id) FILTER (WHERE ${Y}))`,pr=/can allocate the shard|temporarily throttled|still being retrieved/;async function j(e){let t=await e(
    "SELECT DISTINCT current_state, explanation FROM sys.allocations WHERE current_state IN ('INITIALIZING', 'UNASSIGNED')");return{recovering:t.some(r=>r.current_state==="INITIALIZING"||pr.test(r.explanation??"")),delayed:t.some(r=>r.explanation?.includes("is still waiting"))}}var Ce={DEBUG:0,INFO:1,WARN:2,WARNING:2,ERROR:3,CRITICAL:3},mr=Ce[process.env.LOG_LEVEL?.toUpperCase()??""]??1;function W(e){return Ce[e]<mr?()=>{}:t=>{process.stdout.write(`${new Date().toISOString()} ${e} ${t}
    `)}}var y={debug:W("DEBUG"),info:W("INFO"),warn:W("WARNING"),error:W("ERROR")},R=e=>e instanceof Error?e.message:String(e);var P=class e{sql;prefix;names;removed=new Set;constructor(t,r,n){this.sql=t,this.prefix=r,this.names=n}static async read(t,r){let n=`cdk8s:${r}:`,s=await t("SELECT name FROM sys.roles WHERE name LIKE ?",[`${n}%`]);return new e(t,n,s.map(i=>i.name.slice(n.length)))}async add(t){(!this.names.includes(t)||this.removed.has(t))&&await this.sql(`CREATE ROLE ${ne(this.prefix+t)}`).catch(K(G.roleExists))}async remove(t){
    this.removed.add(t),await this.sql(`DROP ROLE IF EXISTS ${ne(this.prefix+t)}`)}};var Le='"cluster.routing.allocation.enable"',se="primaries",yr=6e4,gr=({node:e,since:t,until:r})=>`${e}:${t}:${r}`;function ie(e){let[t="",r,n]=e.split(":");return{node:t,since:Number(r),until:Number(n)}}var ae=async e=>(await P.read(e,"away")).names.map(ie);async function Ie(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['enable'] AS enable FROM sys.cluster");return t?.enable.toLowerCase()}async function Pe(e,t,r){let n=await P.read(e,"away"),s=await Ie(e);if(s!=="all"&&!(s===se&&n.names.length>0))return;let i=Date.now();await n.add(gr({node:t,since:i,until:i+r*1e3})),await e(`SET GLOBAL TRANSIENT ${Le} = '${se}'`),y.info(`The\
     shards of ${t} will not be rebuilt for ${r} s, so that it can return to them.`)}async function $(e,t){let r=await P.read(e,"away");if(r.names.length===0)return;let n=(await I(e)).map(({name:o})=>o),s=({node:o,since:c,until:a})=>t?.(o)||!(Date.now()<a)||n.includes(o)&&Date.now()-c>yr,i=r.names.filter(o=>s(ie(o)));if(i.length!==0){await Ie(e)===se&&await e(`RESET GLOBAL ${Le}`);for(let o of i)await r.
    remove(o);y.info(`Replicas are placed again after the absence of ${i.map(o=>ie(o).node).join(", ")}.`)}}var V={http:4200,transport:4300,postgres:5432,control:5050,metrics:7071},$e="/run/crate",ke="recovered",ve="/etc/crate/topology",ce={dataNodes:"CRATE_DATA_NODES",dataMajority:"CRATE_DATA_MAJORITY",initialMasters:"CRATE_INITIAL_MASTERS"},De={pause:"CRATE_STOP_PAUSE",rebuildDelay:"CRATE_REBUILD_DELAY"};var Me="timeout-seconds";var qe={backup:"cdk8s_backup_",history:"cdk8s_history_",restore:"cdk8s_restore_"};var J,z=class{size=0;start="";large;add(t){let r=this.size;this.size+=t.length,this.size<=65536?this.start+=t:this.size<=4194304&&(this.large||([this.large,J]=[J??Buffer.allocUnsafeSlow(4194304),void 0],this.large.write(this.start,"latin1")),this.large.write(t,r,"latin1"))}bytes(){return this.large?.subarray(0,this.size)??Buffer.from(this.start,"latin1")}release(){[J,this.large]=[this.large??J,void 0]}},
    [Fe,hr,Sr,Er,br,wr]=Buffer.from('"\\[]{}'),Be=256;function Ue(e){if(e.length<=65536)return e.toString("latin1");let[t,r]=["",0];for(let n=0;n<e.length;n++){let[s,i]=[n,e[n]];if(i===Fe)for(n++;n<e.length&&e[n]!==Fe;n++)e[n]===hr&&n++;if((i===Er||i===wr)&&r--,r<=1&&i>32){let o=e.toString("latin1",s,Math.min(n+1,s+Be));t+=n-s<Be?o:`${o.split("\\")[0]}\u2026"`}if((i===Sr||i===br)&&r++,t.length>65536)return e.
    toString("latin1")}return t}function w(e,t,r){let n=JSON.stringify(r);e.writeHead(t,{"content-type":"application/json","content-length":Buffer.byteLength(n)}).end(n)}var Ke=require("node:events"),Ye=require("node:http");var He=require("node:http"),Ge=require("node:stream/consumers");function le(e,t){let r=e.protocol==="https:"?require("node:https").request(e,t):(0,He.request)(e,t);return r.on("timeout",()=>r.destroy(new Error(`no answer within ${t.timeout/1e3} s`)))}function de(e,t,r){return new Promise((n,s)=>{le(e,t).on("response",i=>{(0,Ge.text)(i).then(o=>n({status:i.statusCode??0,body:o}),s)}).on("error",s).
    end(r&&Buffer.from(r))})}var X=class{url;options;pool;constructor(t){let r=Number(t.HTTP_TIMEOUT||30)*1e3;if(!(r>0))throw new Error(`HTTP_TIMEOUT is "${t.HTTP_TIMEOUT}". Set it to a number of seconds.`);this.url=new URL(t.CRATE_HTTP_URL||`http://127.0.0.1:${V.http}/_sql`);let n=this.hasTls?require("node:https").Agent:Ye.Agent;this.pool=new n({keepAlive:!0,maxFreeSockets:64}),this.options={method:"POST",headers:{"content-t\
    ype":"application/json"},auth:t.CRATE_USERNAME?`${t.CRATE_USERNAME}:${t.CRATE_PASSWORD??""}`:void 0,rejectUnauthorized:t.VERIFY_SSL?.toLowerCase()==="true",agent:this.pool,timeout:r}}post(t,r=this.options.timeout){return le(this.url,{...this.options,timeout:r,agent:t==="shared"&&this.pool})}sql(t){return Ae(async r=>(await de(this.url,{...this.options,timeout:t},r)).body)}get hasTls(){return this.
    url.protocol==="https:"}async certificate(t){let{connect:r}=require("node:tls"),n=r({host:this.url.hostname,port:Number(this.url.port),rejectUnauthorized:!1});try{return await(0,Ke.once)(n,"secureConnect",{signal:AbortSignal.timeout(t)}),n.getPeerCertificate()}finally{n.on("error",()=>{}).destroySoon()}}async isServing(t){return(await de(new URL("/",this.url),{...this.options,method:"GET",timeout:t})).
    status===200}};function k(e){return Rr.test(e)}var Rr=/^-?[0-9]+$/;function q(e){return Tr.test(e)}var Tr=/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;function We(e,t){if(k(e))return Number.isSafeInteger(Number.parseInt(e,10));let r=Number.parseFloat(e);if(Number.isInteger(r)&&!Number.isSafeInteger(r))return!1;let n=String(r);if(e===n)return!0;let s=je(e),i=je(n);return!!(s===i||t?.approx===!0&&i.length>=14&&
    s.startsWith(i.substring(0,14)))}var C=(function(e){return e.underflow="underflow",e.overflow="overflow",e.truncate_integer="truncate_integer",e.truncate_float="truncate_float",e})({});function ue(e){if(We(e,{approx:!1}))return;if(k(e))return C.truncate_integer;let t=Number.parseFloat(e);return Number.isFinite(t)?t===0?C.underflow:C.truncate_float:C.overflow}function je(e){let{start:t,end:r}=xr(e),n=e.substring(t,r),s=n.indexOf(".");return s===-1?n:n.substring(0,s)+n.substring(s+1)}function xr(e){let t=0;for(e[0]==="-"&&t++;e[t]==="0"||e[t]===".";)t++;let r=e.lastIndexOf("e");for(r===-1&&(r=e.lastIndexOf("E")),r===-1&&(r=e.length);(e[r-1]==="0"||e[r-1]===".")&&r>t;)r--;return{start:t,end:r}}var Ve=Symbol.for("lossless-json.LosslessNumber"),F=class{value;isLosslessNumber=!0;get[Ve](){return!0}constructor(t){if(!q(t))throw new Error(`Invalid number (value: "${t}")`);this.value=t}valueOf(){let t=ue(this.value);if(t===void 0||t===C.truncate_float)return Number.parseFloat(this.value);if(k(this.value))return BigInt(this.value);throw new Error(`Cannot safely convert to number: the value '${this.
    value}' would ${t} and become ${Number.parseFloat(this.value)}`)}toString(){return this.value}};function B(e){return e!==null&&typeof e=="object"&&e[Ve]===!0}function fe(e){return new F(e)}function Je(e,t){return pe({"":e},"",e,t)}function pe(e,t,r,n){return Array.isArray(r)?n.call(e,t,Or(r,n)):r&&typeof r=="object"&&!B(r)?n.call(e,t,Ar(r,n)):n.call(e,t,r)}function Ar(e,t){for(let r of Object.keys(e)){let n=pe(e,r,e[r],t);n!==void 0?e[r]=n:delete e[r]}return e}function Or(e,t){for(let r=0;r<e.length;r++){let n=pe(e,String(r),e[r],t);n===void 0?delete e[r]:e[r]=n}return e}function ge(e,t,r){let n=typeof r=="function"?{parseNumber:r}:r,s=n?.parseNumber??fe,i=n?.onDuplicateKey??Xt,o=0,c=l();return _(c),L(),t?Je(c,t):c;function a(){if(e.charCodeAt(o)===$r){o++,m();let d={},S=!0;for(;o<e.length&&e.charCodeAt(o)!==Ze;){S?S=!1:(b(),m());let O=o,N=p();if(N===void 0){zt();return}m(),g();let U=l();if(U===void 0){rr();return}if(Object.prototype.hasOwnProperty.call(d,N)&&!ye(
    U,d[N])){let xe=i({key:N,position:O+1,oldValue:d[N],newValue:U});xe!==void 0&&ze(d,N,xe)}else ze(d,N,U)}return e.charCodeAt(o)!==Ze&&Zt(),o++,d}}function u(){if(e.charCodeAt(o)===kr){o++,m();let d=[],S=!0;for(;o<e.length&&e.charCodeAt(o)!==Qe;){S?S=!1:b();let O=l();A(O),d.push(O)}return e.charCodeAt(o)!==Qe&&Qt(),o++,d}}function l(){m();let d=p()??E()??a()??u()??f("true",!0)??f("false",!1)??f("nul\
    l",null);return m(),d}function f(d,S){if(e.slice(o,o+d.length)===d)return o+=d.length,S}function m(){for(;Nr(e.charCodeAt(o));)o++}function p(){if(e.charCodeAt(o)===me){o++;let d="";for(;o<e.length&&e.charCodeAt(o)!==me;){if(e.charCodeAt(o)===Pr){let S=e[o+1],O=Ir[S];O!==void 0?(d+=O,o++):S==="u"?Z(e.charCodeAt(o+2))&&Z(e.charCodeAt(o+3))&&Z(e.charCodeAt(o+4))&&Z(e.charCodeAt(o+5))?(d+=String.fromCharCode(
    Number.parseInt(e.slice(o+2,o+6),16)),o+=5):nr(o):tr(o)}else Lr(e.charCodeAt(o))?d+=e[o]:er(e[o]);o++}return Jt(),o++,d}}function E(){let d=o;if(e.charCodeAt(o)===et&&(o++,re(d)),e.charCodeAt(o)===he)o++;else if(Cr(e.charCodeAt(o)))for(o++;Q(e.charCodeAt(o));)o++;else return;if(e.charCodeAt(o)===Hr)for(o++,re(d);Q(e.charCodeAt(o));)o++;if(e.charCodeAt(o)===Wr||e.charCodeAt(o)===jr)for(o++,(e.charCodeAt(
    o)===et||e.charCodeAt(o)===Fr)&&o++,re(d);Q(e.charCodeAt(o));)o++;if(o>d)return s(e.slice(d,o))}function b(){if(e.charCodeAt(o)!==Ur)throw new SyntaxError(`Comma ',' expected after value ${T()}`);o++}function g(){if(e.charCodeAt(o)!==Gr)throw new SyntaxError(`Colon ':' expected after property name ${T()}`);o++}function _(d){if(d===void 0)throw new SyntaxError(`JSON value expected ${T()}`)}function A(d){
    if(d===void 0)throw new SyntaxError(`Array item expected ${T()}`)}function L(){if(o<e.length)throw new SyntaxError(`Expected end of input ${T()}`)}function re(d){if(!Q(e.charCodeAt(o))){let S=e.slice(d,o);throw new SyntaxError(`Invalid number '${S}', expecting a digit ${T()}`)}}function Jt(){if(e.charCodeAt(o)!==me)throw new SyntaxError(`End of string '"' expected ${T()}`)}function zt(){throw new SyntaxError(
    `Quoted object key expected ${T()}`)}function Xt({key:d,position:S}){throw new SyntaxError(`Duplicate key '${d}' encountered at position ${S}`)}function Zt(){throw new SyntaxError(`Quoted object key or end of object '}' expected ${T()}`)}function Qt(){throw new SyntaxError(`Array item or end of array ']' expected ${T()}`)}function er(d){throw new SyntaxError(`Invalid character '${d}' ${D()}`)}function tr(d){
    let S=e.slice(d,d+2);throw new SyntaxError(`Invalid escape character '${S}' ${D()}`)}function rr(){throw new SyntaxError(`Object value expected after ':' ${D()}`)}function nr(d){let S=e.slice(d,d+6);throw new SyntaxError(`Invalid unicode character '${S}' ${D()}`)}function D(){return`at position ${o}`}function or(){return o<e.length?`but got '${e[o]}'`:"but reached end of input"}function T(){return`${or()}\
     ${D()}`}}function ze(e,t,r){t==="__proto__"?Object.defineProperty(e,t,{value:r,writable:!0,enumerable:!0,configurable:!0}):e[t]=r}function Nr(e){return e===vr||e===Dr||e===Mr||e===qr}function Z(e){return e>=he&&e<=Se||e>=Kr&&e<=Vr||e>=Yr&&e<=Jr}function Q(e){return e>=he&&e<=Se}function Cr(e){return e>=Br&&e<=Se}function Lr(e){return e>=32&&e<=1114111}function ye(e,t){return e===t?!0:Array.isArray(
    e)&&Array.isArray(t)?e.length===t.length&&e.every((r,n)=>ye(r,t[n])):Xe(e)&&Xe(t)?[...new Set([...Object.keys(e),...Object.keys(t)])].every(n=>ye(e[n],t[n])):!1}function Xe(e){return typeof e=="object"&&e!==null}var Ir={'"':'"',"\\":"\\","/":"/",b:"\b",f:"\f",n:`
    `,r:"\r",t:"	"},Pr=92,$r=123,Ze=125,kr=91,Qe=93,vr=32,Dr=10,Mr=9,qr=13,me=34,Fr=43,et=45,he=48,Br=49,Se=57,Ur=44,Hr=46,Gr=58,Kr=65,Yr=97,jr=69,Wr=101,Vr=70,Jr=102;function Ee(e,t,r,n){let s=zr(r),i=typeof t=="function"?t.call({"":e},"",e):e;return o(i,"");function o(l,f){if(Array.isArray(n)){let m=n.find(p=>p.test(l));if(m){let p=m.stringify(l);if(typeof p!="string"||!q(p))throw new Error(`Invalid JSON number: output of a number stringifier must be a string containing a JSON number (output: ${p})`);return p}}if(typeof l=="boolean"||typeof l=="number"||typeof l==
    "string"||l===null||l instanceof Date||l instanceof Boolean||l instanceof Number||l instanceof String)return JSON.stringify(l);if(B(l)||typeof l=="bigint")return l.toString();if(Array.isArray(l))return c(l,f);if(l&&typeof l=="object")return a(l,f)}function c(l,f){if(l.length===0)return"[]";let m=s?f+s:void 0,p=s?`[
    `:"[";for(let E=0;E<l.length;E++){let b=typeof t=="function"?t.call(l,String(E),l[E]):l[E];if(s&&(p+=m),typeof b<"u"&&typeof b!="function"){let g=o(b,m);p+=g===void 0?"null":g}else p+="null";E<l.length-1&&(p+=s?`,
    `:",")}return p+=s?`
    ${f}]`:"]",p}function a(l,f){if(typeof l.toJSON=="function")return o(l.toJSON(),f);let m=Array.isArray(t)?[...new Set(t.map(String))]:Object.keys(l);if(m.length===0)return"{}";let p=s?f+s:void 0,E=!0,b=s?`{
    `:"{";for(let g of m){let _=typeof t=="function"?t.call(l,g,l[g]):l[g];if(u(g,_)){let A=o(_,p);if(A===void 0)continue;E?E=!1:b+=s?`,
    `:",";let L=JSON.stringify(g);b+=s?`${p+L}: `:`${L}:`,b+=A}}return b+=s?`
    ${f}}`:"}",b}function u(l,f){return typeof f<"u"&&typeof f!="function"&&typeof f!="symbol"}}var tt=10;function zr(e){if(typeof e=="number"){let t=Math.min(Math.trunc(e),tt);return t>=1?" ".repeat(t):void 0}if(typeof e=="string"&&e!=="")return e.slice(0,tt)}var Xr=6e4;function nt(e){let{as:t,report:r}=e;return[t?.user,t?.password,t?.stmt,r?.stmt].every(s=>typeof s=="string"&&s!=="")&&Array.isArray(r?.args)}function Zr(e,{user:t,password:r,stmt:n}){return new Promise(s=>{let i="",o=e.post("own",0),c=()=>s(i.slice(0,4e3));o.setHeader("authorization",`Basic ${Buffer.from(`${t}:${r}`).toString("base64")}`),o.on("error",c).on("response",a=>{a.setEncoding(
    "latin1").on("error",c).on("close",c),a.on("data",u=>(i+=u).length>4e3&&o.destroy())}),o.end(JSON.stringify({stmt:n}))})}async function Qr(e,{as:t,report:r}){let n=Buffer.from(await Zr(e,t),"latin1").toString("base64"),s=await e.sql(Xr)(r.stmt,[...r.args,n]);return{cols:Object.keys(s[0]??{}),rows:s.map(i=>Object.values(i))}}async function ot(e,t,r){try{w(r,200,await Qr(e,t))}catch(n){w(r,503,{detail:R(
    n)})}}var en=/^\s*(select|insert|update|delete|values|with)\b/i;function tn(e){let{stmt:t,args:r,...n}=JSON.parse(Ue(e))??{};if(t===void 0&&n.as){let i=JSON.parse(e.toString());return nt(i)?i:"as needs a user, a password and a stmt, and report a stmt and args"}if(typeof t!="string"||t.trim()==="")return"Missing stmt";if(r!=null&&!Array.isArray(r))return"args must be a list";if(r!==null&&Object.keys(n).length===
    0)return{stmt:t,body:e};let s=ge(e.toString(),null,{onDuplicateKey:({newValue:i})=>i});return{stmt:t,body:Ee({stmt:s.stmt,args:s.args??void 0})}}function rn(e,t){e.setEncoding("latin1"),e.on("data",r=>t.write(r,"latin1")||e.pause()),t.on("drain",()=>e.resume()),e.on("end",()=>t.end()).on("error",()=>t.destroy())}function nn({headers:e}){let t=Number(e[Me]);return t>0?Math.min(t,3600)*1e3:void 0}function on(e,t,r,n){
    let s=e.post(en.test(t)?"shared":"own",nn(n.req));return s.on("response",i=>{let{"content-type":o="application/json","content-length":c}=i.headers;y.debug(`exec: status ${i.statusCode}`),n.writeHead(i.statusCode??502,c?{"content-type":o,"content-length":c}:{"content-type":o}),rn(i,n)}),s.on("error",i=>{if(n.headersSent||n.destroyed)return void n.destroy();y.warn(`exec: CrateDB is not reachable: ${i.
    message}`),w(n,503,{detail:`connection_failed: ${i.message}`,error_type:"connection_error"})}),n.on("close",()=>n.writableFinished||s.destroy()),s.end(r)}function it(e,t,r){let n=new z;t.on("data",s=>{n.add(s),n.size>4194304&&!r.headersSent&&(n.release(),w(r,413,{detail:"The body is larger than 4 MiB"}))}),t.on("end",()=>{if(n.size>4194304)return;let s;try{s=tn(n.bytes())}catch{s="The body is not \
    JSON"}typeof s=="string"?(n.release(),w(r,400,{detail:s})):"as"in s?(n.release(),ot(e,s,r)):on(e,s.stmt,s.body,r).on("finish",()=>n.release())})}var Rt=require("node:timers/promises");var at={converge:{source:"converge/index.ts",account:"tasks",live:!0},backup:{source:"backup/index.ts",account:"tasks",live:!0},lifecycle:{source:"lifecycle/index.ts",account:"tasks",live:!0},rollout:{source:"rollout/index.ts",account:"rollout",live:!0},schedule:{source:"migrations/schedule.ts",account:"tasks",live:!0},drill:{source:"drill/index.ts",account:"drill",live:!1}},sn=Object.keys(at),an=e=>at[e]?.
    live!==!1,be=sn.filter(an),ct="/etc/crate/state",lt="CRATE_HELD",dt="CRATE_TRANSPORT_OPEN",ut=(e,t)=>`CRATE_${e}_${t}`.toUpperCase();var x=require("node:fs");var ee={failed:"CRATE_DRILL_FAILED",passedAt:"CRATE_DRILL_PASSED_AT",seconds:"CRATE_DRILL_SECONDS"};var ft=require("node:crypto"),cn=e=>(0,ft.createHash)("sha256").update(JSON.stringify(e)).digest("hex").slice(0,12),pt=e=>cn(e);var mt="CRATE_ROLLOUT_PROGRESS";var h=(e,t,r,n={})=>({name:e,help:t,samples:[[n,r]]}),v=(e,t,r,n,s)=>({name:e,help:t,samples:n.map((i,o)=>[{[r]:i.toLowerCase()},s(i,o)??0])});async function yt(e,t){let[r]=await e("SELECT version['number'] AS version, heap, fs['disks'] AS disks, connections, thread_pools AS pools FROM sys.nodes WHERE name = ?",[t]);if(!r)throw new Error(`sys.nodes has no ${t}`);let{version:n,heap:s,disks:i,connections:o,
    pools:c}=r,a=(u,l,f)=>v(u,l,"disk",Object.keys(i),(m,p)=>i[p]?.[f]);return[h("node_info","The name and release of the node.",1,{name:t,version:n}),h("heap_used_bytes","JVM heap in use.",s.used),h("heap_max_bytes","JVM heap size.",s.max),a("disk_size_bytes","Size of a data disk.","size"),a("disk_available_bytes","Free space on a data disk.","available"),v("connections","Open client connections.","p\
    rotocol",["http","psql"],u=>o[u]?.open),v("rejected_tasks_total","Tasks that a full thread pool turned away.","pool",["search","write"],u=>c.find(l=>l.name===u)?.rejected)]}var gt=({valid_from:e,valid_to:t})=>[h("certificate_start_timestamp_seconds","When the certificate that the node serves began.",Date.parse(e)/1e3),h("certificate_expiry_timestamp_seconds","When it expires.",Date.parse(t)/1e3)],
    ln=["SELECT","INSERT","UPDATE","DELETE","COPY","DDL","MANAGEMENT","UNDEFINED"];async function ht(e,t){let r=await e(`SELECT classification['type'] AS type, sum(total_count) AS total, sum(failed_count) AS failed,
           sum(sum_of_durations) / 1000.0 AS seconds FROM sys.jobs_metrics WHERE node['name'] = ? GROUP BY 1`,[t]),n=[...new Set([...ln,...r.map(i=>i.type)])],s=(i,o,c)=>v(i,o,"type",n,a=>r.find(u=>u.type===a)?.[c]);return[s("queries_total","Statements that this node handled.","total"),s("failed_queries_total","Those of them that failed.","failed"),s("query_seconds_total","Time that they took.","secon\
    ds")]}var dn=3;async function St(e){let[t]=await e("SELECT count(name) AS count FROM sys.nodes"),r=h("cluster_nodes","Nodes in the cluster.",t?.count),n=o=>h("cluster_health","1 is green, 2 yellow and 3 red.",o);if(await M(e))return[r,n(dn)];let[s]=await e("SELECT max(severity) AS severity FROM sys.health"),i=await e("SELECT current_state AS state, count(*) AS count FROM sys.allocations GROUP BY 1");
    return[r,n(s?.severity??1),v("cluster_shards","Copies of shards in the whole cluster.","state",["STARTED","INITIALIZING","RELOCATING","UNASSIGNED"],o=>i.find(c=>c.state===o)?.count)]}function Et(e){let t=(n,s)=>v(`task_${n}`,s,"task",be,(i,o)=>Number((0,x.existsSync)(`${e}/${ut(be[o],n)}`)));if(!(0,x.existsSync)(e))return[];let r=`${e}/${mt}`;return[...(0,x.existsSync)(r)?[h("rollout_progress_time\
    stamp_seconds","When a supervised rollout last moved.",Number((0,x.readFileSync)(r,"utf8")))]:[],h("held","Whether the cluster is blank, and waits for a restore or for its store.",Number((0,x.existsSync)(`${e}/${lt}`))),h("transport_open","Whether any pod can join the cluster as a node.",Number((0,x.existsSync)(`${e}/${dt}`))),t("failed","Whether a task has failed, and has not succeeded since."),t(
    "waiting","Whether a run of it waits for something.")]}function bt(e){let[t,r]=[ee.passedAt,ee.seconds].map(s=>un(`${e}/${s}`)),n=(0,x.existsSync)(`${e}/${ee.failed}`);return!t&&!n?[]:[h("drill_failed","Whether a restore drill has failed, and none has passed since.",Number(n)),h("last_drill_timestamp_seconds","When the last drill that passed ended, or 0.",t??0),h("last_drill_age_seconds","How long\
     ago that was.",t&&Date.now()/1e3-t),h("last_drill_duration_seconds","How long that drill took.",r)]}function un(e){try{return Number((0,x.readFileSync)(e,"utf8"))||0}catch{return}}async function wt(e,t){let r=`${qe.backup}%`;if((await e("SELECT name FROM sys.repositories WHERE name LIKE ?",[r])).length===0)return 0;let[n]=await e("SELECT max(started) AS started FROM sys.snapshots WHERE repository\
     LIKE ? AND name LIKE ANY(?) AND state = 'SUCCESS'",[r,["auto","manual"].map(s=>`${s}-${pt(t)}-%`)]);return n?.started??0}var Tt="text/plain; version=0.0.4; charset=utf-8",we=4e3,fn=12e4,pn=3e5;function mn({name:e,help:t,samples:r}){let n=r.flatMap(([i,o])=>{let c=Object.entries(i).map(([a,u])=>`${a}=${JSON.stringify(u)}`);return typeof o=="number"?`cratedb_${e}${c.length>0?`{${c.join()}}`:""} ${o}
    `:[]});if(n.length===0)return"";let s=e.endsWith("_total")?"counter":"gauge";return`# HELP cratedb_${e} ${t}
    # TYPE cratedb_${e} ${s}
    ${n.join("")}`}async function yn(e){let t=new AbortController,r=(0,Rt.setTimeout)(we,void 0,t).then(()=>Promise.reject(new Error("it took too long")));return Promise.race([e,r]).finally(()=>t.abort())}function gn(e){let t;return async r=>{(!t||Date.now()-t.at>pn)&&(t={at:Date.now(),started:wt(e,r)});let n=await t.started;return[h("last_snapshot_timestamp_seconds","When the last good backup began, \
    or 0.",n/1e3),h("last_snapshot_age_seconds","Its age.",n?(Date.now()-n)/1e3:void 0)]}}function xt(e,t,r=ct){let n=e.sql(we),s=gn(e.sql(fn));async function i(){let[c]=await n("SELECT id, (SELECT name FROM sys.nodes WHERE id = (SELECT master_node FROM sys.cluster)) AS master FROM sys.cluster").catch(()=>[]),a=h("up","Whether the node answers SQL.",c?1:0);if(!c)return[a];let u=c.master===t,l=Object.entries(
    {node:yt(n,t),queries:ht(n,t),...e.hasTls&&{certificate:e.certificate(we).then(gt)},...c.master&&{cluster:St(n)},...u&&{snapshots:s(c.id)}}),f=await Promise.all(l.map(([m,p])=>yn(p).catch(E=>y.debug(`metrics: ${m}: ${R(E)}`))));return[a,h("has_master","Whether the node has a master.",c.master?1:0),h("is_master","Whether it is the master.",u?1:0),{name:"collector_success",help:"Whether a group of m\
    etrics could be read.",samples:l.map(([m],p)=>[{collector:m},f[p]?1:0])},...f.flatMap(m=>m??[]),...Et(r),...bt(r)]}let o;return()=>o??=i().then(c=>c.map(mn).join("")).finally(()=>o=void 0)}var te=require("node:fs");var _t=4e3,hn=1500;async function At(e,t,r){let n="the cluster waits for its data nodes";if(!await e.isServing(_t))return"the node has no master";if((0,te.existsSync)(t))return await M(e.sql(hn)).catch(()=>!1)?n:void 0;let s=e.sql(_t);if(await M(s))return n;if(await $(s,i=>i===r),(await j(s)).recovering)return"shards are recovering";(0,te.writeFileSync)(t,"")}var Nt=require("node:fs"),Ct=require("node:timers/promises");var Sn=1e4,En=500,Ot=5e3,Lt=3e4;function It(e){let t=r=>(0,Nt.readFileSync)(`${e}/${r}`,"utf8");return{dataNodes:Number(t(ce.dataNodes)),masters:t(ce.initialMasters).split(","),get rebuildDelay(){return Number(t(De.rebuildDelay))}}}async function Re(e,t){let[r]=await e(`SELECT count(*) AS shards, count(*) FILTER (WHERE copies > 1 AND active = 1) AS "onlyCopies" FROM (
           SELECT count(*) AS copies, count(*) FILTER (WHERE ${Y}) AS active
           FROM sys.allocations GROUP BY table_schema, table_name, partition_ident, shard_id HAVING ${oe}
         ) AS shards`,[t]);return r}async function bn(e,t,r){return(await e(`SELECT shard_id FROM sys.allocations WHERE ${Y} GROUP BY table_schema, table_name, partition_ident, shard_id
           HAVING ${oe} AND array_difference(array_agg(node_id), ?::TEXT[]) = [] LIMIT 1`,[t,r])).length>0}async function Pt(e,t,r){let[n,s,i]=[await I(e),await Ne(e),await ae(e)],o=i.filter(({since:a})=>Math.abs(a-r)<Lt).map(({node:a})=>a),c=a=>a!==t&&!o.includes(a)&&!s.includes(a);return{nodes:n,stopping:o,isExcluded:s.includes(t),isFullStop:o.some(a=>a!==t)&&!n.some(a=>c(a.name))}}var $t=e=>`it is \
    being drained, and has ${e} shard(s) left`;async function wn(e,t,{dataNodes:r,masters:n},s){let i=await I(e),o=i.find(g=>g.name===t);if(!o)return;let c=i.filter(g=>n.includes(g.name)).length;if(n.length>=3&&n.includes(t)&&c<=2)return"it is needed for the quorum";let a=await ae(e),u=a.find(({node:g,since:_})=>g!==t&&s-_>Ot&&i.some(A=>A.name===g));if(u)return`${u.node} is about to stop, or has only \
    just returned`;let{shards:l,onlyCopies:f}=await Re(e,o.id);if(l===0)return;let m=i.filter(g=>!g.name.startsWith("master-")).length,p=m<r;if(p&&m===1)return"it is the last data node";if(f>0){let{recovering:g,delayed:_}=await j(e),A=a.some(({since:L})=>Date.now()-L>Ot);if(p||g||_||A)return`it has the only started copy of ${f} replicated shard(s)`}let{isExcluded:E,isFullStop:b}=await Pt(e,t,s);return E&&
    !b?$t(l):void 0}async function Rn(e,t,{dataNodes:r,rebuildDelay:n}){if(!n||r<2)return;let s=(await I(e)).find(i=>i.name===t);s&&(await Re(e,s.id)).shards>0&&await Pe(e,t,n)}async function Tn(e,t,{dataNodes:r},n){if(r<2)return;let{nodes:s,stopping:i,isExcluded:o,isFullStop:c}=await Pt(e,t,n),a=s.find(f=>f.name===t);if(!a||c)return;let{shards:u}=await Re(e,a.id);if(u===0)return;if(o)return await $(e,
    f=>f===t),$t(u);let l=s.filter(f=>!i.includes(t)||i.includes(f.name)).map(({id:f})=>f);return Date.now()<n+Lt&&await bn(e,a.id,l)?"it has the last copy of a shard, and waits to learn whether a commit has removed it":void 0}async function kt(e,t,r,n){let s=Date.now(),i=s,o,c=!1;for(;!n()&&Date.now()-i<Sn;await(0,Ct.setTimeout)(En))try{if(!await Oe(e))continue;let a=c?void 0:await wn(e,t,r(),s);if(!a&&
    !c&&([c,s]=[!0,Date.now()],await Rn(e,t,r()).catch(u=>y.warn(`Cannot pause the rebuilding of shards: ${R(u)}`))),a??=await Tn(e,t,r(),s),!a)break;a!==o&&y.info(`Holding the stop of ${t}: ${a}.`),[o,i]=[a,Date.now()]}catch(a){if(a.code==="ECONNREFUSED")break}y.info(`Letting ${t} stop.`)}var vt=require("node:crypto");var Dt={ciphers:"ECDHE-PSK-CHACHA20-POLY1305",minVersion:"TLSv1.2",maxVersion:"TLSv1.2"},Mt=e=>(0,vt.createHmac)("sha256",e).update("crate-control").digest();var xn=22;function _n(e,t){let{createServer:r}=require("node:tls");return r({...Dt,pskCallback:()=>Mt(e())},t).on("tlsClientError",({code:s},i)=>{y.warn(`A TLS handshake has failed, as with a wrong token: ${s}`),i.destroy()})}function qt(e,t){let[r]=e.listeners("connection"),n=r.bind(e),s;e.removeAllListeners("connection").on("connection",i=>{let o=()=>{i.destroy()};i.setTimeout(e.headersTimeout).
    on("timeout",o).on("end",o).on("error",o),i.once("data",c=>{if(i.setTimeout(0).off("timeout",o).off("end",o).pause().unshift(c),c[0]!==xn)return n(i),void i.resume();i.allowHalfOpen=!1,(s??=_n(t,n)).emit("connection",i)})})}var Bt=require("node:crypto"),Ut=require("node:fs"),An=1e3;function Ft(e){try{return e?(0,Ut.readFileSync)(e,"utf8").trim():""}catch{return""}}function Ht(e){let t=Buffer.from(Ft(e.BOOTSTRAP_TOKEN_FILE)||(e.BOOTSTRAP_TOKEN??"").trim());if(t.length===0)throw new Error("The token is empty, which would let anyone in. Set BOOTSTRAP_TOKEN or BOOTSTRAP_TOKEN_FILE.");return setInterval(()=>{let r=Ft(e.BOOTSTRAP_TOKEN_FILE);
    r&&(t=Buffer.from(r))},An).unref(),()=>t}function Gt(e,t){let r=Buffer.from(typeof e=="string"?e:"","latin1"),n=r.length===t.length;return(0,Bt.timingSafeEqual)(n?r:t,t)&&n}var Te={status:"ok"},Wt=5e3,On=1e4;function Nn(e,t,r){let n="starting",s=(c,a)=>Gt(c.headers.token,e())?it(t,c,a):(y.warn(`exec: wrong or missing token from ${c.socket.remoteAddress}`),w(a,401,{detail:"Invalid or missing token"})),i=async(c,a)=>{let u=await At(t,`${$e}/${ke}`,r).catch(l=>`CrateDB does not answer: ${R(l)}`);u!==n&&y.info(u?`Not ready: ${u}.`:"Ready."),n=u,w(a,u?503:200,u?{detail:u}:
    Te)},o=async(c,a)=>/^(::ffff:)?127\.0\.0\.1$/.test(c.socket.remoteAddress??"")?(await kt(t.sql(Wt),r,()=>It(ve),()=>a.destroyed),w(a,200,Te)):w(a,403,{detail:"Only the pod itself may ask"});return new Map([["POST /exec",s],["GET /health",(c,a)=>w(a,200,Te)],["GET /ready",i],["GET /stop-check",o]])}function Cn(e,t){let r=xt(e,t),n=async(s,i)=>{let o=await r();i.writeHead(200,{"content-type":Tt}).end(
    o)};return new Map([["GET /metrics",n]])}function Kt(e,t,r){let n=(0,Yt.createServer)((s,i)=>{s.setEncoding("latin1").on("data",()=>{});let o=s.url?.split("?")[0],c=t.get(`${s.method} ${o}`);if(c)return void c(s,i);let a=t.has(`GET ${o}`)||t.has(`POST ${o}`);return w(i,a?405:404,{detail:a?"Method not allowed":"Not found"})});return n.listen(e,()=>y.info(`${r} on port ${n.address().port}.`))}async function Ln(e){
    for(;;)await(0,jt.setTimeout)(On),await $(e.sql(Wt)).catch(t=>y.debug(`Cannot look for absent nodes: ${R(t)}`))}function Vt(e){let t=new X(e),r=`${e.NODE_PREFIX}${e.POD_NAME?.split("-").at(-1)}`,n=Ht(e);qt(Kt(Number(e.CONTROL_PORT??V.control),Nn(n,t,r),"Listening"),n),e.POD_NAME&&Ln(t),e.METRICS_PORT&&Kt(Number(e.METRICS_PORT),Cn(t,r),"Serving metrics")}async function In([e,...t]){if(e===void 0)return Vt(process.env);let{runTask:r}=await import("./tasks.mjs");process.exit(await r(e,...t))}process.on("SIGTERM",()=>process.exit(process.argv.length>2?143:0));In(process.argv.slice(2)).catch(e=>{y.error(R(e)),e.code==="ERR_MODULE_NOT_FOUND"&&y.error("The code in this pod is incomplete, or from two releases. Apply all manifests of one render."),process.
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-runtime-metrics.converge
  namespace: data
data:
  converge-244A5MFO.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as Ut,e as Wt,f as Ht,g as Bt}from"./chunk-DLANOVAV.mjs";import{a as Ge,e as je,h as Rt,i as Ve}from"./chunk-LS2VD2UA.mjs";import{b as jt,c as Zt}from"./chunk-QZ46JKVD.mjs";import{a as te,b as ee,c as re,d as Re,e as Pe,g as Oe,h as ve,i as wt,j as Te,k as ke,l as be,m as ht,n as Ce}from"./chunk-YRJDM6EK.mjs";import{h as Jt,i as oe,j as ne,l as ie}from"./chunk-ZSZWRPWF.mjs";
    import{A as We,B as He,D as Be,a as K,k as Ee,m as xe,n as _,o as Le,p as Ne,q as Me,r as Ie,s as _e,t as Fe,u as De,v as qe,w as B,x as G,y as F,z as Ue}from"./chunk-QUOV3QAL.mjs";import{A as M,B as J,Ba as Ae,G as $,H as ut,I as Xt,Ia as yt,J as I,Ja as St,K as W,L as H,M as gt,N as Qt,Na as Et,O as zt,b as Gt,ba as ae,ca as se,da as ce,ga as X,ha as Q,ia as O,ja as me,ka as le,l as E,la as z,
    ma as fe,na as pe,pa as de,qa as ue,sa as ge,t as Vt,ta as we,u as Yt,ua as he,v as Kt,va as ye,wa as Se,za as $e}from"./chunk-V2C5PVFN.mjs";import{A as b,B as S,C as Ft,D as Dt,E as qt,G as N,L as Y,b as mt,c as lt,d as V,h as Lt,i as ft,j as pt,n as dt,p as y,q as Nt,w as Mt,y as It,z as k}from"./chunk-L62VBMC5.mjs";import{d as v,e as T,g as u,h as _t,i as P}from"./chunk-DSOPEYAG.mjs";async function Pt(e,{files:t},r){let o=new Map(t.map(({version:n,statements:i})=>[`V${n}`,i]));for(let n of r.filter(({state:i})=>i==="done"||i==="failed")){let i=o.get(n.series)??[],a=i[n.step-1],[s,c]=a?[oe(a),ne(a)]:ie(i);n.checksum===c&&c!==s&&await e(`UPDATE ${te} SET checksum = ? WHERE id = ?`,[s,ee(n)])}}var vr=Zt*864e5,Ye=10;function Ke(e){let t=e.filter(({age:o})=>(o??0)<vr).sort((o,n)=>(n.age??0)-(o.age??0)),r=new Map;for(let{place:o,snapshot:n,saved:i}of t)n&&r.set(n,{code:"statement-saved",place:o,snapshot:n,tables:i??[]});return[...Oe(t).slice(-Ye),...[...r.values()].slice(-Ye)]}async function Tr({sql:e},t){let r=await Re(e);if(r.length===0)return ht(t,[]);if(t.baseline!==void 0)return{entry:Te(
    t.baseline)};throw new S({code:"baseline-needed",tables:r.slice(0,3).map(o=>o.join("."))})}async function Je(e,t){if(t.files.length===0)return[];let r=await ve(e,{work:"migration",series:wt,statements:t.files.flatMap(({statements:n})=>n),next:n=>n.length>0?ht(t,n):Tr(e,t),unknown({place:n,ticket:i}){if(!ke(t,i))throw new Ft({code:"statement-unknown",place:n,id:i})}}).catch(async n=>{if(!(n instanceof
    k)||n instanceof b)throw n;let i=await re(e.sql,wt);await Pt(e.sql,t,i);let{reason:a,tries:s}=n,c=Mt(a)&&{...a,applied:Ce(t,i)};throw new AggregateError([c||a,...Ke(i)].map(l=>new k(l,s)))});await Pt(e.sql,t,r);let o=t.baseline!==void 0&&r.length>0?[{code:"baseline-spent"}]:[];return[{code:"migrated",version:be(r)},...o,...Ke(r)]}var kr=4e3,Z=e=>e(`SELECT routine_schema AS "schema", routine_name AS name, specific_name AS signature, data_type AS type,
         routine_body AS "language", routine_definition AS body FROM information_schema.routines
         WHERE routine_type = 'FUNCTION' ORDER BY 1, 3`),Xe=e=>e.replaceAll("_array","[]"),D=({schema:e,name:t,signature:r})=>u(e,t)+Xe(r.slice(t.length));async function tt(e,t,r){let o=await Z(e);await r();let n=await Z(e);for(let i of o){let a=D(i),[s,c]=[o,n].map(h=>h.filter(w=>D(w)===a)),l=c.find(({body:h,type:w})=>h!==i.body||w!==i.type);if(c.length>0&&(!l||s.length>1))continue;c.length>1&&await e(
    `DROP FUNCTION ${a}`).catch(P(kr));let{type:m,language:p,body:d}=t||!l?i:l;await e(`CREATE OR REPLACE FUNCTION ${a} RETURNS ${Xe(m)} LANGUAGE ${p} AS ?`,[d])}}function Qe(e,t){return t==="logger"?e.map(({name:r,level:o})=>[r.replace(/^(logger\.)?/,"logger."),o]):!e||typeof e!="object"||Array.isArray(e)?[[t,e]]:Object.entries(e).flatMap(([r,o])=>Qe(o,t?`${t}.${r}`:r))}async function ze(e,t){let r=async()=>new Map(
    Qe((await e("SELECT settings FROM sys.cluster"))[0]?.settings,"")),o=await r();await t();let n=await r(),i=[...o].filter(([a,s])=>JSON.stringify(s)!==JSON.stringify(n.get(a)));i.length>0&&await e(`SET GLOBAL PERSISTENT ${i.map(([a])=>`${u(a)} = ?`).join(", ")}`,i.map(([,a])=>a))}var A="cdk8s_probe",br=/^\s*RESTORE SNAPSHOT ((?:"(?:[^"]|"")*"|[^\s"])+)\s+(TABLE\s|[\w\s,]*)/;async function Cr(e,t,r,o,n){let i=[],a=new Set;try{for(;;){let s=o.filter(({table:m})=>i.includes(m)),c=[["",A],...s.flatMap(({schema:m,table:p})=>[A,p].map(d=>[m,d]))];for(let m of c.map(([p,d])=>u(`${A}_${n}_${p}`,d)))a.has(m)||await e(`CREATE VIEW ${m} AS SELECT 1 AS x`).catch(P(v.relationExists)),a.
    add(m);let l=await e(`RESTORE SNAPSHOT ${t} ${r} WITH (ignore_unavailable = true, schema_rename_pattern = ?,
             schema_rename_replacement = ?, table_rename_pattern = ?, table_rename_replacement = '${A}')`,[`(?s)^(?:(${gt(s.map(({schema:m})=>m))})|.*)$`,`${A}_${n}_$1`,`^(?:${gt(o.map(({table:m})=>m).filter(m=>!i.includes(m)))})$`]).then(()=>{},m=>{let p=m instanceof T&&/Cannot restore relation `(.*?)` as `/s.exec(m.message)?.[1];if(!p)throw m;return Xt(p.replaceAll('"',""))});if(!l)return;if(i.includes(
    l.table)||o.some(m=>H(m,l)))throw new S({code:"restore-would-overwrite",table:$(l)});i.push(l.table)}}finally{for(let s of a)await e(`DROP VIEW IF EXISTS ${s}`)}}async function $r(e,t){let r=({type:n})=>n==="FOREIGN",o=new Map;for(let n of t.filter(r))o.set($(n),await W(e,n));return async()=>{for(let n of(await I(e)).filter(r)){let i=o.get($(n));i&&i===await W(e,n)||(await e(`DROP FOREIGN TABLE IF\
     EXISTS ${ut(n)}`),i&&await e(i))}}}async function Ze(e,t,r){if((await e("SELECT version['number'] AS version FROM sys.nodes")).every(({version:p})=>p&&Gt(p,"6.3"))){await e(t,r);return}let[,n="",i=""]=br.exec(t)??[],a=/\b(ALL|METADATA|VIEWS)\b/.test(i),s=await I(e),c=s.filter(({schema:p,type:d})=>!p.startsWith(A)&&(d==="BASE TABLE"||d==="VIEW"&&!a)),l=await $r(e,s),m=!1;try{let p=a?"VIEWS":`TABLE\
     ${A}.nothing`;c.length>0&&await Cr(e,n,p,c,M([t,r])),await l();for(let d of a?await I(e):[])d.type==="VIEW"&&!d.schema.startsWith(A)&&!s.some(h=>H(h,d))&&await e(`DROP VIEW IF EXISTS ${ut(d)}`);await e(t,r),m=/\b(ALL|METADATA)\b/.test(i)}finally{m||await l()}}var Ar={table:"cdk8s_unused"},tr=e=>`'${e.replaceAll("'","''")}'`;async function j(e,{repository:t,name:r},o,n){let i=typeof o=="string"?[]:o.map(Ae),a=typeof o=="string"?o:`TABLE ${i.map(([c])=>c).join(", ")}`,s=n?`schema_rename_replacement = ${tr(n.schema??"$1")}, table_rename_replacement = ${tr(n.table)}, `:"";await Ze(e,`RESTORE SNAPSHOT ${u(t,r)} ${a} WITH (${s}wait_for_completion = false)`,i.
    flatMap(([,c])=>c))}function x(e,t,r,o=!0){let n=()=>j(e,t,r,Ar),i=/ANALYZERS|METADATA/.test(r)?()=>ze(e,n):n;return/UDFS|METADATA/.test(r)?tt(e,!o,i):i()}var xr=e=>e.replace(/'[^']*'| AS \w+\(\d[\d, ]*\)/g,"").split(`
    `).flatMap(t=>(t.match(/(?<!\w)(("[^"]+"|\w+)\.)?("[^"]+"|[a-z_]\w*)(?=\()/g)??[]).filter(r=>r.includes(".")||t.includes(" CHECK"))).map(t=>t.replaceAll('"',"").replace(/^(pg_catalog|information_schema)\./,""));async function er(e,t,r,o){let n=({schema:l,name:m})=>[`${l}.${m}`,m],i=async()=>{let[l,m]=[await Z(e),[]],p=!1;for(let w of o)try{m.push(...xr(await W(e,w)))}catch(f){if(!(f instanceof T))
    throw f;p=!0}let d=[...new Set(m)].filter(w=>!l.flatMap(n).includes(w)),h=d.length>0?await e("SELECT DISTINCT proname AS name FROM pg_catalog.pg_proc WHERE proname = ANY(?) ORDER BY 1",[d]):[];return{has:l,calls:m,hidden:p,lacking:d.filter(w=>!h.some(({name:f})=>f===w))}},a=await i(),s=a;if(r&&(a.hidden||a.lacking.length>0)){await x(e,t,"UDFS",!1),s=await i();let l=a.has.map(D);for(let m of s.has)
    !l.includes(D(m))&&!n(m).some(p=>s.calls.includes(p))&&await e(`DROP FUNCTION IF EXISTS ${D(m)}`)}let c=s.lacking.filter(l=>l.includes("."));if(c.length>0)throw new S({code:"restore-functions-missing",functions:c})}var et=({request:e,implied:t,own:r},{global:o},{blank:n})=>o&&e.type==="all"&&(!t||r===!0&&n===!0);async function Ot(e){for(let{name:t}of await e("SELECT name FROM sys.users WHERE NOT superuser ORDER BY 1"))await e(`DROP USER IF EXISTS ${u(t)}`).catch(r=>{if(!(r instanceof T))throw r;return e(`ALTER USER ${u(t)} SET (password = NULL, jwt = NULL)`)})}var Lr={analyzers:"SELECT 1 FROM information_sch\
    ema.routines WHERE routine_type <> 'FUNCTION' AND routine_definition IS NOT NULL LIMIT 1",views:"SELECT 1 FROM information_schema.views WHERE table_schema NOT LIKE 'cdk8s_probe%' LIMIT 1"};async function rr(e,{snapshot:t},r){return(await e(Lr[r])).length>0?[{code:"restore-left-out",section:r}]:(await x(e,t,r.toUpperCase()),[])}async function or(e,t,r,o){let{request:n}=t,{snapshot:i,global:a,parts:s}=r,
    c=o.prefix?{table:`${o.prefix}$1`}:void 0;if(et(t,r,o))return await tt(e,!1,async()=>{await j(e,i,"ALL",c),o.blank&&await Ot(e)}),[];let l=[];n.type==="all"&&!a?l.push({code:"restore-tables-only",snapshot:i.name}):n.type==="all"&&(await x(e,i,"UDFS",!1),l.push(...await rr(e,r,"analyzers")));for(let m of["udfs","analyzers"])n.sections.includes(m)&&await x(e,i,m.toUpperCase());return Ne(n)?await j(e,
    i,"TABLES",c):s.length>0&&await j(e,i,s,c),l}async function vt({sql:e},{request:t},r,o){t.type==="all"&&r.global||await er(e,r.snapshot,r.global,Qt(r.parts).map(n=>_(n,o)))}async function Nr(e){let{sql:t,config:r}=e,o=await t(`SELECT DISTINCT owner FROM information_schema.views WHERE owner NOT IN (SELECT name FROM sys.users)
         AND owner NOT IN (SELECT name FROM sys.roles) ORDER BY 1`);for(let{owner:n}of o)n===Vt?await Pe(e):n!=="system"&&!r.principals.some(({name:i})=>i===n)&&(await t(`CREATE ROLE ${u(n)}`).catch(P(v.roleExists)),await t(`GRANT DQL TO ${u(n)}`))}async function nr(e,t,r,o){let{sql:n}=e,{type:i,sections:a}=t.request,s=et(t,r,o);i==="metadata"&&await x(n,r.snapshot,"METADATA"),(s&&o.blank||a.includes(
    "users")||a.includes("privileges"))&&await x(n,r.snapshot,"USERMANAGEMENT"),a.includes("views")&&await x(n,r.snapshot,"VIEWS");let c=i==="all"&&r.global&&!s,l=c?await rr(n,r,"views"):[];return(c||a.includes("views"))&&await Nr(e),l}async function ir(e,t,r,o){let{sql:n}=e,i=await pe(e)===o.snapshot,a=await _e(n),s=(await yt(n)).filter(m=>!St(m)),c=r.parts.some(m=>a(m).includes("SNAPSHOT")||s.some(p=>H(p,m)));if(!i&&!c)return;let{made:l}=o;if((await n("SELECT name FROM sys.users WHERE NOT superuser LIMIT 1")).length>0){let m=B((await yt(n)).filter(St));l=l?.filter(p=>!m.includes(p)),await O(e,{...o,made:l}),et(t,r,o)&&await Ot(
    n)}throw await O(e,{...o,made:l,phase:"started"}),new b({code:"restore-running",snapshot:o.snapshot})}var Tt=async(e,t)=>await F(e)!=="free"||de(e,t);async function ar(e,t){let r=e.config.restore?.request;if(!r||await z(e,r))return!1;let o=Q(e,r),n=await E.read(e.sql,X);if(n.names.includes(o))return!0;let i=await Tt(e,o),{progress:a}=await me(e,o);if(i&&!(a?.phase==="started"&&t.some(({code:m})=>m==="restore-incomplete")))return!1;i||await n.add(o);let s=await E.read(e.sql,"restored");for(let m of a?.
    earlier??[])await s.add(m);let c=e.kube.redacted(t.map(It).join(" ")).slice(0,600),l={id:o,snapshot:r.snapshot,at:0,earlier:[],...a,blank:i,phase:"failed",detail:c};return await O(e,l),await Mr(e,l),!i}var Mr=(e,t)=>G(e,t).catch(r=>y.warn(`The restore's tables are not cleared away yet: ${String(r)}`));var Ir=6e4,_r=300,rt=new WeakMap,kt=({id:e,at:t})=>`${e} ${t}`;async function bt(e,{store:t,request:r},o){let n=await Se(e,t,"restore");return Me(e.sql,ce(e,t),{...r,snapshot:o},n,J(e.clusterId))}function Fr({config:e},{request:t},{snapshot:r,global:o,parts:n}){if(!o&&(t.type==="metadata"||t.sections.some(a=>a!=="tables")))throw new S({code:"restore-tables-only",snapshot:r.name});let i=(e.lifecycle??
    []).find(({table:a,steps:s})=>s.some(({drop:c})=>c)&&n.some(c=>$(c)===a.join(".")));if(i&&r.kind==="archive")throw new S({code:"restore-archive-ruled",table:i.table.join(".")})}var Ct=(e,t,r)=>K(e,"restore",async()=>{let{value:o}=await Y(e,V.restore);if(JSON.stringify(o)!==JSON.stringify(t))throw new b({code:"restore-claimed"});return r()});async function Dr(e,t,r,o,n){let{sql:i,clock:a}=e;n&&!(n.
    id===r&&n.phase==="claimed"&&!n.prefix)&&await G(e,n),await Ie(e,o.parts);let s=await Tt(e,r),l=s&&(await i("SELECT name FROM sys.users WHERE NOT superuser LIMIT 1")).length===0&&(await zt(i,o.parts)).length===0,m={id:r,phase:"claimed",snapshot:o.snapshot.name,at:a.now(),earlier:[...new Set([...n?.earlier??[],...(await E.read(i,"restored")).names])],blank:s,prefix:l?void 0:await xe(i)},p=l?{made:B(
    o.parts),had:B(await I(i))}:{};await O(e,{...m,...p});let d=await or(e.sqlWithin(_r),t,o,m).catch(async h=>{throw(h instanceof T||h instanceof S)&&await O(e,{...m,phase:"failed"}),h});throw await O(e,{...m,...p,phase:"started",remarks:d}),rt.set(a,{key:kt(m),plan:o,watch:new Et}),y.info(`Restoring the snapshot ${m.snapshot}.`),await vt(e,t,o,m.prefix),new b({code:"restore-running",snapshot:m.snapshot})}
    async function qr(e,t,r){let{sql:o,clock:n}=e,{id:i,prefix:a,snapshot:s}=r;rt.get(n)?.key!==kt(r)&&rt.set(n,{key:kt(r),plan:await bt(e,t,s),watch:new Et});let{plan:c,watch:l}=rt.get(n),m=async d=>{let h=new Set(c.parts.map(g=>$(_(g,d)))),w=c.parts.filter(({partition:g})=>g).map(g=>_(g,d)),f=g=>w.length>0?w.some(C=>$e(C,g)):h.has($(g));if(!(await l.look(o,f,n.now())).whole)throw new b({code:"restor\
    e-running",snapshot:s})},p=async()=>{await vt(e,t,c,a),await Le(o,c.parts,c.partitions,f=>_(f,a)),a||await Fe(o,c.parts);let d=await qe(o,c,a),h=[...r.remarks??[],...t.request.type==="partitions"?[]:d],w={...r,phase:"placing",remarks:h,made:void 0,had:void 0};return await O(e,w),w};return r.phase==="started"&&await m(a),Ct(e,r,async()=>{let d=r.phase==="started"?await p():r;a&&(await De(e,c,a),await m());
    let h=[...d.remarks??[],...await nr(e,t,c,d)],w=await E.read(o,"restored");for(let f of[...d.earlier,i])await w.add(f);return await O(e,{...d,phase:"done"}),[{code:"restored",snapshot:s},...h]})}async function Ur(e,t,r){let{value:o}=await Y(e,V.restore);if(o?.id===r&&o.phase==="done")return;if(o?.id===r&&(o.phase==="started"||o.phase==="placing"))return qr(e,t,o);if(o?.id===r&&o.phase==="claimed"){
    if(e.clock.now()-o.at<Ir)throw new b({code:"restore-claimed"});if(!o.prefix){let i=await bt(e,t,o.snapshot);await Ct(e,o,()=>ir(e,t,i,o))}}let n=await bt(e,t,t.request.snapshot);return Fr(e,t,n),Ct(e,o,()=>Dr(e,t,r,n,o?.phase==="done"?void 0:o))}async function sr(e){let{sql:t,config:r}=e,{restore:o}=r,n=o&&Q(e,o.request),i=await E.read(t,X);for(let m of i.names.filter(p=>p!==n))await i.remove(m);let a=o&&
    await z(e,o.request),s=o&&n&&!a&&!i.names.includes(n),c=a?[{code:"restore-spent",snapshot:o.request.snapshot}]:[],{value:l}=await Y(e,V.restore);if(s?c=await Ur(e,o,n):l&&l.phase!=="done"&&(l.prefix&&await G(e,l),l.id!==n&&await O(e,null)),await ae(t,"restore"),o&&!s&&!a)throw new S({code:"restore-closed",snapshot:o.request.snapshot,detail:l?.id===n?l?.detail??"":""});return c}async function Wr(e,t,r){let o=await E.read(e.sql,"noted"),n=M([e.clusterId,t,r]);if(!o.names.includes(n)){await K(e,"backup",()=>Ee(e,t)),await o.add(n);for(let i of o.names)await o.remove(i)}}async function cr(e){let{backup:t,restore:r}=e.config;if(t)try{let o=await se.of(e,t.store),n=a=>["backup","history"].some(s=>o.known.has(o.nameOf(s,a)));["",we,he(J(e.clusterId))].some(n)||await ye(e,o,"hi\
    story");let i=[...o.known].some(a=>a.startsWith(Lt.backup));r&&(i||await le(e))&&await Wr(e,t.store,r.request)}catch(o){y.info(`The store is left to a later run: ${e.kube.redacted(Nt(o))}`)}}import{randomBytes as Hr}from"node:crypto";async function ot({kube:e},{name:t,key:r},o){let{metadata:n,data:i}=await e.get("Secret",t);if(i?.[r]&&(o===void 0||n.annotations?.[ft]===o))return;let a=Buffer.from(Hr(24).toString("hex")).toString("base64");await e.patch("Secret",t,{metadata:{resourceVersion:n.resourceVersion,annotations:o&&{[ft]:o}},data:{[r]:a}}),y.info(`${i?.[r]?"Rotated":"Filled"} the Secret ${t}.`)}var q=class e{session;sources;holders;constructor(t,r,o){[this.session,this.sources,this.holders]=[t,r,o]}static async read(t){let{sql:r}=t,o=await r("SELECT name FROM sys.users WHERE password IS NOT NULL ORDER BY 1");return new e(t,await E.read(r,"password"),new Set(o.map(({name:n})=>n)))}async set(t,r){let{value:o,version:n}=await this.session.kube.versionedSecret(r),i=`${t}:${M([n,r])}`,a=this.
    sourcesOf(t);return this.holders.has(t)&&a.length===1&&a[0]===i||(await this.forget(t),await this.alter(t,o),await this.sources.add(i)),o}async remove(t){await this.alter(t,null),await this.forget(t)}async forget(t){for(let r of this.sourcesOf(t))await this.sources.remove(r)}sourcesOf(t){return this.sources.names.filter(r=>r.startsWith(`${t}:`)).sort()}alter(t,r){return this.session.sql(`ALTER USE\
    R ${u(t)} SET (password = ?)`,[r])}};async function mr(e){let{sql:t,systemPassword:r}=e.config,o=new N;for(let n of[...t.via==="sidecar"?[t.token]:[],r])n.generated&&await o.run(()=>ot(e,n));o.finish()}async function lr({config:e,kube:t,clusterId:r}){let{data:o}=await t.get("ConfigMap",e.stateConfigMap);o?.[lt]===r&&o[mt.initialMasters]===""||(await t.patch("ConfigMap",e.stateConfigMap,{data:{[mt.initialMasters]:"",[lt]:r}}),y.info(`\
    The cluster ${r} has formed, and bootstrapping is off.`))}async function fr(e){let{config:t,kube:r,sql:o}=e;await r.secret(t.systemPassword),await o('CREATE USER "system"').catch(P(v.roleExists));let n=new N;await n.run(()=>o('GRANT ALL PRIVILEGES TO "system"')),await n.run(async()=>(await q.read(e)).set("system",t.systemPassword)),n.finish()}var Br={n:1e-9,u:1e-6,m:.001};function $t(e){if(typeof e!="string")return typeof e=="number"?e:NaN;let t=/^([-+]?(?:\d+\.?\d*|\.\d+))(?:([KMGTPE])i|([kMGTPE])|([num])|([eE][-+]?\d+))?$/.exec(e.trim());if(!t)return NaN;let[,r,o,n,i,a=""]=t,s=Number(r+a);if(i)return Number((s*Br[i]).toPrecision(15));let c=o??n?.toUpperCase();return c?s*(o?1024:1e3)**("KMGTPE".indexOf(c)+1):s}async function Gr({kube:e},t,r){let{metadata:o,spec:n,status:i}=await e.get("PersistentVolumeClaim",t);if($t(n.resources.requests.storage)>=$t(r))return;if(i?.phase!=="Bound")throw new b({code:"claim-unbound",claim:t});let a={metadata:{resourceVersion:o.resourceVersion},spec:{resources:{requests:{storage:r}}}};await e.patch("PersistentVolumeClaim",t,a).catch(s=>{let c=s instanceof k?s.reason:void 0;
    throw c?.code!=="api-refused"||![403,422].includes(c.status)?s:new S(/resize/.test(c.detail)?{code:"class-cannot-expand",claim:t,size:r,storageClass:n.storageClassName??""}:{code:"claim-refused",claim:t,size:r,detail:c.detail})}),y.info(`Raised the claim ${t} to ${r}.`)}async function pr(e){let t=new N;for(let{claims:r,size:o}of e.config.groups.flatMap(n=>n.grow??[]))for(let n of r)await t.run(()=>Gr(
    e,n,o));t.finish()}var R=({type:e,on:t,path:r})=>t==="CLUSTER"?e:`${e} ON ${t} ${r.join(".")}`,U=({type:e,on:t,path:r})=>t==="CLUSTER"?e:`${e} ON ${t} ${u(...r)}`;async function dr(e){return(await e("SELECT grantee, state, type, class, ident FROM sys.privileges ORDER BY grantee, class, ident, type")).map(({class:r,ident:o,...n})=>({...n,on:r,path:o===null?[]:r==="SCHEMA"?[o]:o.split(".")}))}function At(e,t){let r=new Map(
    e.map(n=>[R(n),n.state])),o=new Set(t.map(R));return{grant:t.filter(n=>!r.has(R(n))),revoke:e.filter(n=>n.state==="GRANT"&&!o.has(R(n))),denied:t.filter(n=>r.get(R(n))==="DENY")}}function ur(e,t,r){let o=t.filter(({state:i})=>i==="GRANT"),n=["DML","DDL"].filter(i=>[...o,...r].some(a=>a.type===i&&a.on==="CLUSTER")).map(i=>({type:i,on:"SCHEMA",path:[Yt]})).filter(i=>!t.some(a=>a.state==="DENY"&&R(a)===
    R(i)));return[...o.filter(Kt).map(i=>`REVOKE ${U(i)} FROM ${u(e)}`),...n.map(i=>`DENY ${U(i)} TO ${u(e)}`)]}function gr(e,t){let r=[...t].flatMap(o=>e.filter(n=>n.grantee===o&&n.type==="DQL"));return r.filter((o,n)=>r.findIndex(i=>R(i)===R(o))===n)}var jr="doc",wr=e=>encodeURIComponent(e).replace(/[!'()*]/g,t=>`%${t.charCodeAt(0).toString(16).toUpperCase()}`);function Vr({host:e,ports:t,tls:r},o,n){let[i,a]=[wr(o),wr(n)],s=r?.caFile?`verify-full&sslrootcert=${r.caFile}`:r?"require":"disable",c=`${e}:${t.postgres}/${jr}?sslmode=${s}`;return{host:e,port:String(t.postgres),username:o,password:n,uri:`postgresql://${i}:${a}@${c}`,"jdbc-uri":`jdbc\
    :postgresql://${c}&user=${i}&password=${a}`,"http-url":`${r?"https":"http"}://${e}:${t.http}`}}var hr=(e,t)=>r=>{if(!(r instanceof k))throw r;let o=r.reason.code==="api-refused"?r.reason.detail:"it does not exist";throw new k({code:"connection-unwritable",name:e,secret:t,detail:o},r.tries)};async function yr({kube:e},t,r,o){let{namespace:n,name:i,owner:a,tls:s}=t,c=`${n}/${i}`,{metadata:l,data:m}=await e.
    get("Secret",i,n).catch(hr(r,c)),{labels:p={},resourceVersion:d}=l;if(p[pt.name]!==a.name||p[pt.namespace]!==a.namespace)throw new k({code:"connection-foreign",name:r,secret:c},Dt);let h=s&&(await e.get("Secret",s.ca.name)).data,w=s&&h?.[s.ca.key],g=w&&w!==h?.["tls.crt"]?t:{...t,tls:s&&{ca:s.ca}},C=Object.entries(Vr(g,r,o)),L={...Object.fromEntries(C.map(([st,ct])=>[st,Buffer.from(ct).toString("ba\
    se64")])),"ca.crt":w||null};Object.entries(L).every(([st,ct])=>(m?.[st]??null)===ct)||(await e.patch("Secret",i,{metadata:{resourceVersion:d},data:L},n).catch(hr(r,c)),y.info(`Wrote the connection Secret ${c}.`))}var Yr=/as it is granted on|needs to be dropped first/,nt=class{attempts=new N;remarks=[];absentRelations=new Set;passwords=new Map;session;existing;privileges;constructor(t,r,o){this.session=t,this.existing=r,this.privileges=o}attempt(t,r,o){return this.attempts.run(()=>o().catch(n=>{throw n instanceof T?new k({code:"change-refused",name:t,change:r,detail:n.message},qt(n)):n}))}async grant({name:t,
    privileges:r,roles:o}){let{sql:n}=this.session,{grant:i,denied:a}=At(this.privilegesOf(t),r);a.length>0&&this.remarks.push({code:"grant-denied",name:t,privileges:a.map(R)});for(let s of i)await this.attempt(t,`grant ${R(s)}`,()=>n(`GRANT ${U(s)} TO ${u(t)}`).catch(c=>{if(!_t(c,v.relationUnknown,v.schemaUnknown))throw c;this.absentRelations.add(s.path.join("."))}));for(let s of o.filter(c=>!this.rolesOf(
    t).includes(c)))await this.attempt(t,`grant the role ${s}`,()=>n(`GRANT ${u(s)} TO ${u(t)}`))}async guardLedger(t,r){for(let o of ur(t,this.privilegesOf(t),r?.privileges??[]))await this.attempt(t,"close the ledger",()=>this.session.sql(o))}async keepReading(t){let{name:r}=t,o=new Set([r]);for(let i of o)for(let a of this.rolesOf(i))o.add(a);let n=gr(this.privileges,o);for(let i of n.filter(({grantee:a})=>a!==
    r))await this.attempt(r,`keep ${R(i)}`,()=>this.session.sql(`${i.state} ${U(i)} TO ${u(r)}`));return{...t,privileges:n}}async revoke({name:t,privileges:r,roles:o}){let{sql:n}=this.session;for(let i of At(this.privilegesOf(t),r).revoke)await this.attempt(t,`revoke ${R(i)}`,()=>n(`REVOKE ${U(i)} FROM ${u(t)}`));for(let i of this.rolesOf(t).filter(a=>!o.includes(a)))await this.attempt(t,`revoke the r\
    ole ${i}`,()=>n(`REVOKE ${u(i)} FROM ${u(t)}`))}async setLogin({name:t,kind:r,password:o,generate:n,jwt:i},a){if(r!=="user")return;let s=l=>this.session.sql(`ALTER USER ${u(t)} SET (jwt = ?)`,[l]);await this.attempt(t,"set the password",async()=>{if(!o)return a.remove(t);n&&await ot(this.session,o,n.rotate),this.passwords.set(t,await a.set(t,o))});let c=this.existing.get(t)?.jwt;["iss","username",
    "aud"].every(l=>(c?.[l]??void 0)===i?.[l])||await this.attempt(t,"set the JWT login",async()=>{c&&await s(null),i&&await s(i)})}async publish({name:t,connection:r}){let o=this.passwords.get(t);r&&o&&await this.attempts.run(()=>yr(this.session,r,t,o))}async drop({name:t,kind:r}){let o=!1;return await this.attempt(t,`drop the ${r}`,async()=>{try{await this.session.sql(`DROP ${r.toUpperCase()} IF EXI\
    STS ${u(t)}`),y.info(`Dropped the ${r} ${t}.`),o=!0}catch(n){if(!(n instanceof T&&Yr.test(n.message)))throw n;this.remarks.push({code:"not-dropped",name:t,kind:r,detail:n.message})}}),o}privilegesOf(t){return this.privileges.filter(({grantee:r})=>r===t)}rolesOf(t){return(this.existing.get(t)?.granted_roles??[]).map(({role:r})=>r).sort()}};async function Kr(e){let t=await e("SELECT *, 'user' AS kind FROM sys.users ORDER BY name"),r=await e("SELECT name, granted_roles, 'role' AS kind FROM sys.roles ORDER BY name");return new Map([...t,...r].map(o=>[o.name,o]))}async function Jr(e,t){return(await e("SELECT table_schema || '.' || table_name AS name FROM information_schema.views WHERE owner = ? ORDER BY 1 LIMIT 10",[t])).map(({name:o})=>o)}
    async function it(e){let{sql:t,config:r}=e,o=await E.read(t,"owns"),n=await Kr(t),i=new nt(e,n,await dr(t)),a=await q.read(e),s=new Map(r.principals.map(f=>[f.name,f])),c=[],l=new Set;for(let{name:f,kind:g}of n.values()){if(!o.names.includes(f)||s.get(f)?.kind===g)continue;let C={name:f,kind:g,privileges:[],roles:[]},L=g==="user"?await Jr(t,f):[];c.push(L.length>0?await i.keepReading(C):C),L.length!==
    0&&(l.add(f),i.remarks.push({code:"owns-views",name:f,views:L}))}let m=({name:f,kind:g})=>(n.get(f)?.kind??g)!==g,p=[];for(let f of r.principals.filter(g=>!m(g))){let{name:g,kind:C}=f;(await i.attempt(g,`create the ${C}`,async()=>{await o.add(g),n.has(g)||await t(`CREATE ${C.toUpperCase()} ${u(g)}`).catch(P(v.roleExists))})||n.has(g))&&p.push(f)}if(r.migrations||r.schedules?.length)for(let f of new Set(
    [...n.keys(),...p.map(g=>g.name)]))await i.guardLedger(f,s.get(f));for(let f of p)await i.grant(f);for(let f of[...c,...p])await i.setLogin(f,a);for(let f of[...p,...c])await i.revoke(f);for(let f of p)await i.publish(f);let d=new Set;for(let f of c)!l.has(f.name)&&await i.drop(f)&&d.add(f.name);for(let f of o.names.filter(g=>!s.has(g)&&(d.has(g)||!n.has(g))))await i.attempts.run(async()=>{n.has(f)||
    await a.forget(f),await o.remove(f)});let h=r.principals.filter(m);if(h.some(({name:f})=>d.has(f)))return it(e);for(let{name:f}of h)await i.attempts.run(()=>Promise.reject(new S({code:"name-taken",name:f,existing:n.get(f).kind})));i.attempts.finish();let w=[...i.absentRelations];return w.length>0?[{code:"grant-waiting",relations:w},...i.remarks]:i.remarks}async function xt({sql:e,config:t}){let r=await E.read(e,"setting");await Ve({sql:e,config:t},r);let o=a=>Object.hasOwn(t.settings,a)||a===Ge&&t.awareness!==void 0;for(let a of r.names.filter(s=>!o(s)))await e(`RESET GLOBAL ${u(a)}`).catch(P(4e3)),await r.remove(a);let n=Object.entries(t.settings);if(n.length===0)return;for(let[a]of n)await r.add(a);let i=n.map(([a])=>`${u(a)} = ?`).join(", ");for(let a of[
    "PERSISTENT","TRANSIENT"])await e(`SET GLOBAL ${a} ${i}`,n.map(([,s])=>s))}var Xr=5e3,Qr=/^ssl\.transport\.mode: "on"$/m;async function zr(e){return(await Promise.all(Ht(e).map(r=>Bt(e,r)))).flatMap(r=>r&&!Qr.test(r.annotations[Ut]??"")?r.address:[])}async function Sr(e){let{config:t,clock:r,kube:o,sql:n,ping:i}=e;if(!i)return;let a=await zr(e),s=async()=>(await Promise.all(a.map(m=>i(m)))).includes(!0),c=await s()&&await r.sleep(Xr).then(s);c||await n("SELECT 1");let{data:l={}}=await o.
    get("ConfigMap",t.stateConfigMap);return Object.hasOwn(l,dt)!==c&&await o.patch("ConfigMap",t.stateConfigMap,{data:{[dt]:c?"true":null}}),c?[{code:"transport-open"}]:[]}var Pr=["system","users","settings","drain","migrations"],at=(e,t)=>JSON.stringify(e.reports.find(({step:r})=>r===t));async function Er(e,t){await t.run("system",()=>fr(e)),await t.run("users",()=>it(e)),await t.run("settings",()=>xt(e)),await t.run("drain",()=>Rt(e)),await t.run("blocks",()=>Jt(e))}async function Zr(e,t,r){let{migrations:o}=e.config;if(!o)return;if(r)return t.hold(["migrations"],
    {code:"sql-after-restore"});let n=at(t,"migrations");await t.run("migrations",()=>Je(e,o)),at(t,"migrations")!==n&&(t.forget(["users","drain"]),await t.run("users",()=>it(e)),e.config.awareness&&await t.repeat("settings",()=>xt(e)),await t.run("drain",()=>Rt(e)))}async function Or(e,t){let r=at(t,"restore"),o=await t.run("restore",()=>sr(e));return at(t,"restore")!==r&&t.forget(Pr),o!=="failed"?o===
    "done":ar(e,t.reports.find(({step:n})=>n==="restore").reasons)}async function to(e,t){if(await F(e)==="free")return"free";if(await t.run("store",()=>Ue(e))!=="done")return"held";let[r,{config:o}]=[await F(e),e];if(r==="free"||r==="held")return r;let n=r==="automatic"&&o.backup?We(o.backup):o.restore;return await Or({...e,config:{...o,restore:n}},t)?(await t.run("recovery",async()=>(await ge(e),He(
    e))),F(e)):r}function Rr({config:e},t,r){t.forget(Pr),t.result==="failed"&&t.hold(e.migrations?["users","migrations"]:["users"],{code:r})}var Bi=async(e,t)=>{let{certificate:r}=e.config;await t.repeat("secrets",()=>mr(e)),r&&await t.repeat("certificate",async()=>(await import("./certificate-L35VT2TW.mjs").catch(Wt)).convergeCertificate(e,r)),await t.run("disks",()=>pr(e));let o=await Be(e);await t.
    run("bootstrap",()=>lr(o)),await t.repeat("absences",()=>jt(o.sql,s=>!je(o.config,s)));let n=await to(o,t);if(n!=="free")return Rr(o,t,n==="held"?"store-first":"restore-first");await fe(o);let i=await ue(o);i==="live"&&await Er(o,t);let a=await Or(o,t);if(i==="blank"&&!a)return Rr(o,t,"restore-first");await Er(o,t),await Zr(o,t,i!==void 0&&!a),await t.run("store",()=>cr(o)),await t.run("transport",
    ()=>Sr(o))};export{Bi as converge};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-runtime-metrics.shared
  namespace: data
data:
  chunk-DLANOVAV.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{A as d,p as s,q as i}from"./chunk-L62VBMC5.mjs";function f(n){s.error(`This pod started without code that it needs, so it makes way for another: ${i(n)}`),process.exit(1)}import{createHmac as c}from"node:crypto";var m="cloud.crate.io/crate-yml",l="cloud.crate.io/control-tls",y={ciphers:"ECDHE-PSK-CHACHA20-POLY1305",minVersion:"TLSv1.2",maxVersion:"TLSv1.2"},x=n=>c("sha256",n).update("crate-control").digest();var C=({config:n})=>n.groups.flatMap(({statefulSet:e,replicas:t})=>Array.from({length:t},(a,r)=>`${e}-${r}`));async function R({kube:n},e){let t=await n.get("Pod",e).catch(o=>{if(!(o instanceof d))throw o});if(t?.status?.phase!=="Running"||!t.status.podIP)return;let{containers:a=[],initContainers:r=[]}=t.spec;return{address:t.status.podIP,annotations:t.metadata.annotations??{},containers:[...r,...a].
    map(o=>o.name)}}export{m as a,l as b,y as c,x as d,f as e,C as f,R as g};
  chunk-DSOPEYAG.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    var y=Object.create;var l=Object.defineProperty;var g=Object.getOwnPropertyDescriptor;var x=Object.getOwnPropertyNames;var m=Object.getPrototypeOf,k=Object.prototype.hasOwnProperty;var S=(n=>typeof require<"u"?require:typeof Proxy<"u"?new Proxy(n,{get:(r,o)=>(typeof require<"u"?require:r)[o]}):n)(function(n){if(typeof require<"u")return require.apply(this,arguments);throw Error('Dynamic require of "'+n+'" is not supported')});var h=(n,r)=>()=>{try{return r||n((r={exports:{}}).exports,r),r.exports}catch(o){throw r=0,o}};var E=(n,r,o,t)=>{if(r&&typeof r=="object"||typeof r=="function")for(let e of x(r))!k.call(n,e)&&e!==o&&l(n,e,{get:()=>r[e],enumerable:!(t=g(r,e))||t.enumerable});return n};var R=(n,r,o)=>(o=n!=null?y(m(n)):{},E(r||!n||!n.__esModule?l(o,"default",{value:n,enumerable:!0}):o,n));var b={relationUnknown:4041,schemaUnknown:4045,partitionUnknown:4046,repositoryUnknown:4047,snapshotUnknown:4048,relationExists:4093,partitionExists:4094,repositoryExists:4095,snapshotExists:4096,roleExists:4099},s=class extends Error{code;constructor(r,o){super(o),this.code=r}};function O(n){return async(r,o=[],t)=>{let e=await n(JSON.stringify(t?{as:t,report:{stmt:r,args:o}}:{stmt:r,args:o})),{cols:a,
    rows:c=[],error:i,detail:p}=e.startsWith("{")?JSON.parse(e):{detail:e.slice(0,200)};if(i)throw new s(i.code,i.message);if(!a)throw new Error(p||"CrateDB gave no answer");return c.map(d=>Object.fromEntries(a.map((w,u)=>[w,d[u]])))}}var q=(...n)=>n.map(r=>`"${r.replaceAll('"','""')}"`).join("."),f=(n,...r)=>n instanceof s&&r.includes(n.code);function C(...n){return r=>{if(f(r,...n))return[];throw r}}
    var N=n=>n instanceof Error&&!(n instanceof s)&&/no answer within|curl: \(28\)/.test(n.message),T="/* cdk8s:turn",U="-sSk --noproxy '*' -H 'Content-Type: application/json'",L=900;export{S as a,h as b,R as c,b as d,s as e,O as f,q as g,f as h,C as i,N as j,T as k,U as l,L as m};
  chunk-INMJMSP4.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{F as l}from"./chunk-L62VBMC5.mjs";var u=1500,p=6e4,f=3e4,h=(o,e)=>o>0?Math.min(u*2**(o-1),p):Math.min(Math.max(u,e/10),f),y=o=>[...new Map(o.map(e=>[JSON.stringify(e),e])).values()],d=class{states=new Map;clock;constructor(e){this.clock=e}async run(e,s){let t=this.states.get(e);return t&&(t.due??1/0)>this.clock.now()?t.result:this.repeat(e,s)}async repeat(e,s){let t=this.states.get(e);if(t&&t.errors>0&&(t.due??0)>this.clock.now())
    return t.result;let i=t?.since??this.clock.now();try{this.states.set(e,{step:e,result:"done",reasons:await s()??[],errors:0,since:i})}catch(m){let n=l(m),a=n.every(({tries:r})=>r===1/0)?0:(t?.errors??0)+1,c=this.clock.now();this.states.set(e,{step:e,result:n.some(({tries:r})=>a>=r)?"failed":"waiting",reasons:y(n.map(({reason:r})=>r)),due:n.some(({tries:r})=>a<r)?c+h(a,c-i):void 0,errors:a,since:i})}
    return this.states.get(e).result}hold(e,s){for(let t of e)this.states.set(t,{step:t,result:"waiting",reasons:[s],errors:0,since:this.clock.now()})}forget(e){for(let s of e)this.states.delete(s)}forgetEnded(){for(let{step:e,due:s}of this.states.values())s===void 0&&this.states.delete(e)}get ended(){return[...this.states.values()].every(({due:e})=>e===void 0)}get result(){let e=this.reports.map(({result:s})=>s);
    return e.includes("failed")?"failed":e.includes("waiting")?"waiting":"done"}get reports(){return[...this.states.values()].map(({step:e,result:s,reasons:t})=>({step:e,result:s,reasons:t}))}};export{u as a,d as b};
  chunk-L62VBMC5.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{e as $}from"./chunk-DSOPEYAG.mjs";var he={http:4200,transport:4300,postgres:5432,control:5050,metrics:7071};var ge={dataNodes:"CRATE_DATA_NODES",dataMajority:"CRATE_DATA_MAJORITY",initialMasters:"CRATE_INITIAL_MASTERS"};var me="CRATE_CLUSTER_ID",k={converge:"cloud.crate.io/last-converge",backup:"cloud.crate.io/last-backup",goodBackup:"cloud.crate.io/last-good-backup",lifecycle:"cloud.crate.io/last-lifecycle",recovery:"cloud.crate.io/recovery",restore:"cloud.crate.io/restore",rollout:"cloud.crate.io/last-rollout",lease:"cloud.crate.io/turn"},ye="timeout-seconds",fe="config.json",be=2,we={backup:"cdk8s_backup_",history:"\
    cdk8s_history_",restore:"cdk8s_restore_"},$e="cloud.crate.io/rotated-for",ke={name:"cloud.crate.io/cluster",namespace:"cloud.crate.io/cluster-namespace"};var R={converge:{source:"converge/index.ts",account:"tasks",live:!0},backup:{source:"backup/index.ts",account:"tasks",live:!0},lifecycle:{source:"lifecycle/index.ts",account:"tasks",live:!0},rollout:{source:"rollout/index.ts",account:"rollout",live:!0},schedule:{source:"migrations/schedule.ts",account:"tasks",live:!0},drill:{source:"drill/index.ts",account:"drill",live:!1}},z=Object.keys(R),J=e=>R[e]?.
    live!==!1,ve=z.filter(J);var Se="CRATE_HELD",xe="CRATE_TRANSPORT_OPEN",H=(e,t)=>`CRATE_${e}_${t}`.toUpperCase();function v(e,t,o=t!=="waiting"){let n=s=>({[H(e,s)]:t===s?"true":null});return{data:{...n("waiting"),...(o||t==="failed")&&n("failed")}}}var S={DEBUG:0,INFO:1,WARN:2,WARNING:2,ERROR:3,CRITICAL:3},X=S[process.env.LOG_LEVEL?.toUpperCase()??""]??1;function p(e){return S[e]<X?()=>{}:t=>{process.stdout.write(`${new Date().toISOString()} ${e} ${t}
    `)}}var Ee={debug:p("DEBUG"),info:p("INFO"),warn:p("WARNING"),error:p("ERROR")},x=e=>e instanceof Error?e.message:String(e);var Ce=({table:e})=>e.join("."),Oe=e=>e?.dryRun?void 0:e?.steps.find(({drop:t})=>t),_e=e=>!/^([0-4]\.|5\.([0-8]\.|9\.\d\b|10\.0\b))/.test(e),T=["move","replicas","optimize","archive","drop"],De="cloud.crate.io/lifecycle-tables";var r=e=>e.slice(0,20).join(", ")+(e.length>20?" and more":""),h=(e,t,o=`${t}s`)=>`${e} ${e===1?t:o}`,E=e=>/^[\w.:/@=-]+$/.test(e)?e:`'${e.replaceAll("'","'\\''")}'`;var l=({type:e,place:t,secret:o})=>`the ${e} store ${o?`named in the Secret ${o}`:t}`,A="Open what is closed. For a lost shard, bring its node back, or run: cdk8s-cratedb restore --missing",Q="To start afresh and leave them as they are, give spec.backups another basePath.",C={"store-unusable":({store:e,detail:t})=>`${l(e)} cannot be used. Check its address, that it exists and has room, and the cre\
    dentials. CrateDB says: ${t}`,"store-slow":({store:e,detail:t})=>`${l(e)} takes too long to list its snapshots (${t}). Drop some of them.`,"list-unreadable":({store:e,detail:t})=>`the list of clusters in the folder _clusters of ${l(e)} cannot be read, and holds no data. Delete that folder, and the next backup writes it again. CrateDB says: ${t}`,"repository-in-use":({repository:e,detail:t})=>`the \
    repository ${e} is still in use: ${t}`,"backups-removed":()=>"the cluster has no backups any more","snapshot-running":({snapshot:e})=>`the snapshot ${e} is being taken`,"snapshots-busy":()=>"another snapshot is being taken or deleted","snapshot-taken":({snapshot:e})=>e,"snapshot-incomplete":({snapshot:e,state:t,detail:o})=>`the snapshot ${e} is ${t}, so nothing was deleted. ${o}`.trim(),"primaries\
    -awaited":({tables:e})=>`${r(e)} lacks a primary shard, which may yet come back`,"primaries-missing":({tables:e})=>`no snapshot was taken and none deleted, because ${r(e)||"a table"} lacks a primary shard. Bring its node back, or run: cdk8s-cratedb restore --missing`,"backup-incomplete":({snapshot:e,tables:t})=>`${e} is incomplete. It lacks users, views and functions, and what is closed or has los\
    t a shard of ${r(t)}. ${A}`,"tables-unreadable":({tables:e})=>`no snapshot can be taken of ${r(e)}, which is closed or has lost a shard. ${A}`,"blob-tables-skipped":({tables:e})=>`${r(e)} ${e.length===1?"is":"are"} not in the snapshot, because CrateDB leaves blob tables out. Copy the blobs in another way, and say so with backups.skipBlobTables: true.`,"snapshots-unreadable":({snapshots:e})=>`the d\
    etails of ${r(e)} cannot be read, so retention neither counts nor deletes them. If that lasts, remove them with DROP SNAPSHOT.`,"snapshot-not-found":({snapshot:e,tables:t,newest:o})=>`the store has no good snapshot "${e}"${t.length>0?` that holds ${r(t)}`:""}. `+(o.length>0?`Its newest are ${r(o.map(({name:n,state:s})=>`${n} (${s})`))}.`:"It is empty; check its address and basePath."),"latest-unkn\
    own":({snapshots:e,readable:t})=>`the details of ${r(e)} cannot be read, so the newest backup is not known. Repair the store${t?`, or name ${t} in place of "latest"`:", or name a snapshot"}.`,"histories-overlap":({snapshots:e})=>`two clusters have backed up to this store during the same time, so "latest" could mean either. Their newest backups are ${r(e)}. Give the name of the one that you want.`,
    "backups-found":({store:e,newest:t})=>`this cluster is blank, and ${l(e)} holds another cluster's backups, of which the newest is ${t}. No user, table or backup is made until you choose. To bring the data back, set cluster.restoreSnapshot: {snapshot: latest}. ${Q}`,"request-unfit":({newest:e,snapshot:t,why:o})=>`this cluster is blank, and its store holds another cluster's backups, of which the new\
    est is ${e}. The file's request to restore "${t}" does not run, because ${o==="spent"?"an earlier cluster has had it":"it leaves out tables"}. To bring all data back, set cluster.restoreSnapshot: {snapshot: latest}. To run the request as it is, give spec.backups another basePath, and keep the present one under restoreSnapshot.`,"store-unknown":({store:e,detail:t})=>`this cluster is blank, and ${l(
    e)} cannot be read, so it may hold the backups of a lost cluster. No user or table is made until it can. Check its address, that it exists, and the credentials. If only its folder _clusters is damaged, give spec.backups another basePath, and restoreSnapshot the lost cluster's own folder. CrateDB says: ${t}`,"store-first":()=>"this blank cluster is held back until converge has found its store empty\
    , or has restored from it","passwords-renewed":({users:e})=>`the generated passwords of ${r(e)} are new if their Secrets were lost with the cluster. Restart the clients that have read the old ones.`,"restored-incomplete":({snapshot:e,whole:t})=>`${e} is incomplete, so the tables and partitions that were closed or had lost a shard have not come back.${t?` To get them from the last whole backup, run\
    : cdk8s-cratedb restore --snapshot ${t} --table TABLE`:""}`,"newer-incomplete":({snapshot:e})=>`the newer backup ${e} was passed over, because it is incomplete. To get a table's newer rows from it, run: cdk8s-cratedb restore --snapshot ${e} --table TABLE`};var O={"certificate-valid":({until:e})=>`the certificate is valid until ${e}`,"authority-replaced":({secret:e,from:t})=>`the Secret ${e} holds another authority, which signs the certificate from ${t}. By then, clients must have read ca.crt again. To keep the earlier authority, restore that Secret.`,"authority-unreadable":({secret:e})=>`the Secret ${e} does not hold the ca.key and ca.crt that conve\
    rge made. Restore it, or delete it and apply the manifests again for a new authority.`,"certificate-announced":()=>"the nodes get three minutes to trust the renewed certificate, before they serve it","certificate-pending":({name:e,hosts:t})=>`cert-manager has issued no certificate for ${r(t)} yet. The events of the Certificate ${e} say why.`};var _={"drain-moving":({nodes:e,shards:t})=>`${t} shard(s) left on ${r(e)}`,"drain-paused":({nodes:e})=>`the drain of ${r(e)} goes on when the node that is restarting is back`,"drain-needs-nodes":({nodes:e})=>`${r(e)} must join before the drain can finish`,"drain-stuck":({nodes:e,tables:t,detail:o})=>`${r(e)} cannot be emptied: no other node takes the shards of ${r(t)}. CrateDB says: ${o}. Lower n\
    umber_of_replicas of those tables, make room on the other nodes, or remove drain.`,"drain-overridden":({nodes:e,tables:t})=>`${r(e)} cannot be emptied and kept empty: ${r(t)} has routing.allocation settings that override a drain. Reset its require, include and exclude._name; an exclude by another attribute can stay.`,drained:({nodes:e})=>`${r(e)} empty`,"nodes-stopping":({nodes:e})=>`${r(e)} still\
     stopping`};var Z={memory:"limits.memory",heap:"limits.memory or heap",disk:"disk.size"},D={"drill-starting":()=>"starting the throw-away node and reading the store","drill-restoring":({snapshot:e})=>`restoring ${e}`,"drill-querying":({snapshot:e})=>`running the queries on ${e}`,"drill-passed":({snapshot:e,tables:t,queries:o})=>`restored ${h(t,"table")} from ${e}, and ${h(o,"query","queries")} returned true`,
    "drill-removed":()=>"the cluster has no drill any more","drill-no-backup":()=>"the store holds no good backup of this cluster. Take one, and run the drill again.","drill-unreadable":({snapshot:e})=>`the newest backup, ${e}, is not in the store or cannot be read. Check the store and the drill's credentials, and take another backup.`,"drill-snapshot-gone":({snapshot:e})=>`${e} was deleted from the s\
    tore during the drill. Run it again.`,"drill-tables-missing":({snapshot:e,tables:t})=>`${e} does not bring back ${r(t)}`,"drill-shards-failed":({snapshot:e,tables:t,detail:o})=>`${r(t)} cannot be restored from ${e}. CrateDB says: ${o}`,"drill-rows-lost":({snapshot:e,tables:t})=>`${r(t)} came back empty from ${e}, and held rows when that backup began. Take another backup, and run the drill again.`,
    "drill-tables-emptied":({snapshot:e,tables:t})=>`${r(t)} came back empty from ${e}, and held rows in the last drill. If that is meant, run the drill again. Otherwise restore the rows from an older snapshot.`,"drill-stalled":({snapshot:e,tables:t})=>`${r(t)} cannot be restored from ${e}. CrateDB does not begin, which happens when a shard's list of files is missing or damaged.`,"drill-query-untrue":({
    position:e,query:t,answer:o})=>`query ${e} returned ${o}, not true: ${t}`,"drill-query-refused":({position:e,query:t,detail:o})=>`query ${e} failed: ${t}. CrateDB says: ${o}`,"drill-out-of":({resource:e})=>`the throw-away node ran out of ${e==="disk"?"disk space":e}. Raise ${Z[e]} under backups.drill.resources, or list fewer tables.`,"drill-node-ended":({detail:e})=>`the throw-away node has stoppe\
    d: ${e}`,"drill-timeout":({minutes:e})=>`it did not end within ${h(e,"minute")}. Raise backups.drill.timeoutMinutes or its resources, or list fewer tables.`};var ee={move:["to move","moved"],replicas:["to get other replicas","given other replicas"],optimize:["to optimize","optimized"],archive:["to archive","archived"],drop:["to drop","dropped"]},N=(e,t)=>T.flatMap(o=>e[o]?`${e[o]} ${ee[o][t]}`:[]).join(", "),te=e=>N(e,1);function oe(e){let{partitions:t,dryRun:o,due:n,dropping:s,closed:d,ageless:c,misdated:u,unread:i,snapshot:y}=e,{undated:f,unfollowed:b,
    contradicted:w}=e;if(t===void 0)return"the table does not exist";let Y=s?` (the periods that begin from ${s[0]} to ${s[1]})`:"";return[`${t} partition(s)`,`${o?"dry run, ":""}${N(n,0)||"nothing due"}${Y}`,...d?[`${d} left alone because closed`]:[],...c?[`${c} left alone because NULL`]:[],...u?[`${u} kept because dated before 1971`]:[],...f?[`${f.partitions} left alone because not a date`]:[],...b?
    [`${b} kept until a later partition is as old`]:[],...w?[`${w} kept because of their rows' times`]:[],...i?[`${i.partitions} kept for the schedule ${i.schedules.join(" and ")}`]:[],...y?[`saved before its first drop in ${y}`]:[]].join(", ")}var L=({table:e,partition:t,columns:o})=>`the partition ${JSON.stringify(t)} of ${e} is not dropped, because it has a row whose ${o.join(" or ")}`,I={"table-te\
    nded":e=>`${e.table}: ${[te(e.done),oe(e)].filter(Boolean).join(", now ")}`,"not-partitioned-by":({table:e,column:t,columns:o})=>`${e} is left alone, because it is not partitioned by ${t}. `+(o.length>0?`Its partition columns are ${o.join(", ")}.`:"It has no partitions."),"period-unknown":({table:e,column:t,detail:o})=>`${e} is left alone, because the period of ${t} cannot be told: ${o}. Only date\
    _trunc or date_bin of a timestamp proves one. State it in the rule, as in period: month.`,"time-column-unknown":({table:e,column:t,columns:o})=>`${e} is left alone, because it has no timestamp or bigint column ${t}. Remove the rule's timeColumn${o.length>0?`, or write one of: ${o.join(", ")}`:""}.`,"values-undated":({table:e,column:t,detail:o})=>`${e} is left alone, because no value of ${t} is a d\
    ate from 1971 on. One is "${o}". A value needs its year first, as in 2026-05-17, 202605 or 2026-W20, or has to be milliseconds. For other tables, use a schedule with DELETE.`,"period-contradicted":e=>`${L(e)} is ${e.time}, after the period that the rule states. Give the rule a longer period, or name the column with the rows' time as timeColumn. If that row is wrong, correct or delete it.`,"rows-un\
    dated":e=>`${L(e)} is NULL or before 1971, and so tells no age. Correct or delete such rows, or name another column as timeColumn. If the partition column is the rows' only time, name that.`,"rule-tables-absent":({tables:e})=>`there is no table ${e.join(", ")} yet. If no migration or application is to create it, correct the rule's table, whose capitals count.`,"lifecycle-after-restore":()=>"no par\
    tition is touched until the restore has succeeded","backup-first":()=>"a backup that is waiting goes first","more-due":({table:e})=>`more partitions of ${e} are due`,"archive-incomplete":({table:e,snapshot:t,detail:o})=>`the archive ${t} is not whole, so its partitions of ${e} were not dropped: ${o}`,"archive-reading":({snapshot:e})=>`${e??"an archive"} is being read back`,"archive-damaged":({table:e,
    snapshot:t,detail:o})=>`the archive ${t} cannot be restored, so its partitions of ${e} were not dropped. Files of the store are missing or damaged, and backups share them. Put them back, or give backups another basePath, where all is written afresh. The cause: ${o}`,"archive-unplaced":({table:e,snapshot:t,detail:o})=>`the archive ${t} cannot be read back, so its partitions of ${e} were not dropped\
    . That needs a place for a second copy of one partition. Grow the disks, raise cluster.max_shards_per_node, or reset the routing.allocation setting that no node meets. CrateDB says: ${o}`,"archive-needs-upgrade":({node:e})=>`nothing is archived until ${e} runs CrateDB 5.9.10, or 5.10.1 or later, which can read an archive back`,"rule-table-gone":({table:e})=>`${e} no longer exists, so its rule does\
     nothing. If it was renamed, give the rule the new name. Otherwise remove the rule.`,"roll-up-running":({schedule:e})=>`the schedule ${e}, which is running, goes first`,"archive-unsettled":({table:e})=>`a partition of ${e} is not dropped yet, because it is still being written to`,"tier-absent":({table:e,group:t})=>`no partition of ${e} is sent to the group ${t}, because none of its nodes can take \
    shards`,"partitions-moving":({table:e,partitions:t})=>`${t} partition(s) of ${e} are moving`,"move-stuck":({table:e,detail:t})=>`partitions of ${e} cannot move. Give their group more nodes or room, or lower replicas. CrateDB says: ${t}`,"move-overridden":({table:e,attribute:t})=>`partitions of ${e} do not move, because its routing.allocation.require or include of ${t} overrides the move. Reset tha\
    t setting, or use exclude in its place.`,optimizing:({table:e})=>`${e} waits for a partition to be optimized`};var re=["statement-failed","statement-unknown","assertion-failed","name-of-table","function-kept","count-failed","migration-changed","migration-out-of-order","baseline-needed"],Ve=e=>re.some(t=>t===e.code),ne=10,g=(e,t)=>`add {id: ${e}, as: ${t}} to migrations.resolve`,W=e=>e?`Look at the database. Then ${g(e,"done")} to go on after it, or the same with "as: retry" to send it again.`:"The next run\
     starts afresh.",P={migrated:({version:e})=>`at version ${e}`,"statement-running":({place:e})=>`the statement at ${e} is running`,"statement-next":({place:e})=>`the statement at ${e} is next`,"statement-failed":({place:e,id:t,detail:o})=>`the statement at ${e} failed (${o}). Rows that it has written stay. ${W(t)}${t?" A corrected statement runs without either.":""}`,"statement-unknown":({place:e,id:t})=>`\
    the statement at ${e} was started, and may have done all, some or none of its work. ${W(t)}`,"assertion-failed":({place:e,detail:t})=>`the assertion at ${e} does not hold (${t}). Each later run checks it again.`,"name-of-table":({place:e,table:t})=>`the statement at ${e} is not sent, because it would take the name of the table ${t}. Correct the statement, or rename that table.`,"function-kept":({place:e,
    detail:t})=>`the function at ${e} keeps its old body. This CrateDB replaces a function only if it can be dropped first (${t}). Give the new function another name.`,"rows-unreachable":({place:e,tables:t})=>`the statement at ${e} is not sent, because ${t.join(", ")} lacks a shard, whose rows it could miss. Bring that shard's node back, or run: cdk8s-cratedb restore --missing`,"count-failed":({place:e,
    detail:t})=>`the rows of the statement at ${e} cannot be counted (${t}), so it is not sent. Correct the statement or those rows. Each later run tries again.`,"rows-unconfirmed":({place:e,detail:t})=>`nothing confirms that the statement at ${e} skipped no row (${t}). An assertion after it can.`,"statement-saved":({place:e,snapshot:t,tables:o})=>`to get back the rows from before the statement at ${e}\
    , run ${o.map(n=>`restore --table ${E(n)} --snapshot ${t}`).join(" and ")}${o.length<ne?"":", and likewise for any other table of that snapshot"}`,"migration-changed":({file:e,id:t})=>`${e} differs from what has run under its version. Put it back, and write the change as a new file. To count it as applied as it stands, as when it was only reformatted since release 0.2.0 ran it, ${g(t,"done")}.`,"m\
    igration-out-of-order":({file:e,id:t,version:o})=>`${e} has statements that have not run, but version ${o} has. Move them to a new last file. To count the file as applied, ${g(t,"done")}.`,"baseline-needed":({tables:e})=>`there are tables, such as ${e.join(", ")}, and no ledger says which migrations they have had. Set migrations.baseline to the version of the last one, or to 0 for none.`,"baseline\
    -spent":()=>"the ledger has begun, so remove migrations.baseline. After a restore of tables alone, it would run old files again.","owns-views":({name:e,views:t})=>`the user ${e} has lost its password, and may only read. It stays because a view works with its owner's privileges. Drop ${t.join(", ")}, or create each again in a migration with CREATE OR REPLACE VIEW. A later run then drops the user.`,
    "sql-login-refused":({detail:e})=>`the user cdk8s_sql cannot log in on its node's loopback (${e}). Check your auth.host_based settings.`,"sql-after-restore":()=>"the restore has to succeed first","migrations-first":()=>"the migrations have to finish first","schedule-removed":()=>"the cluster no longer has this schedule","schedule-ran":({rows:e})=>`${e} row(s) written`};var B={"restore-first":()=>"the restore into this blank cluster has to succeed first","restore-claimed":()=>"another run is starting the restore","restore-running":({snapshot:e})=>`restoring ${e}`,"restore-copying":({table:e})=>`copying the restored rows into ${e}`,restored:({snapshot:e})=>`restored ${e}`,"restore-spent":({snapshot:e})=>`the request to restore "${e}" has already run or failed, on \
    this cluster or on one before it, and does not run again. To restore again, name another snapshot.`,"restore-closed":({snapshot:e,detail:t})=>`the request to restore "${e}" has failed, and does not run again by itself. To try again, change it, or apply the file once without restoreSnapshot and then with it.${t&&` It failed because: ${t}`}`,"restore-would-overwrite":({table:e})=>`the snapshot has a\
     foreign table or a view named ${e}, and CrateDB would write it over what has that name now. Name a newer snapshot, or give ${e} another name with ALTER TABLE \u2026 RENAME TO until the restore is done.`,"restore-tables-exist":({tables:e})=>`${r(e)} already exist, and a restore never overwrites a table. List the others under tables, give these another name with ALTER TABLE \u2026 RENAME TO, or use the \
    restore command, which restores a table beside the live one.`,"restore-has-rows":({pieces:e})=>`${r(e)} has rows, and a restore never overwrites those. The restore command replaces a partition that has lost a shard, and with --as it restores any partition into a table of its own.`,"restore-columns":({table:e,columns:t})=>t.length>0?`${e} is partitioned by ${t.join(", ")}. Give a value for each of \
    those columns, in that order.`:`${e} is not partitioned.`,"restore-columns-moved":({table:e,gone:t,added:o})=>`since the snapshot, ${e} has lost ${r(t)} and gained ${r(o)}, so the restored rows would lack the values of a renamed column. Add ${r(t)} again with ALTER TABLE \u2026 ADD COLUMN, and restore again. Then move the values with UPDATE if you need them.`,"restore-incomplete":({tables:e,detail:t})=>`${r(
    e)} did not come back whole: ${t.replace(/\.$/,"")}. ${/routing\.allocation\.(require|include|exclude)/.test(t)?"A table is pinned to nodes that this cluster does not have. Add a group of that name, and restore again.":/watermark|No space left/.test(t)?"The disks need more room. Grow them with growTo, and restore again.":"Repair the store and restore again, or name another snapshot."}`,"restore-ro\
    ws-refused":({table:e,wanted:t,found:o})=>`only ${o} of ${t} restored rows fit the columns and constraints that ${e} has now. A closed partition takes none. With --as, the restore command brings them all back into a table of their own.`,"restore-functions-missing":({functions:e})=>`a restored table calls ${r(e)}, which neither the cluster nor the snapshot has. Run CREATE FUNCTION for that, and res\
    tore again.`,"restore-blocked":({tables:e})=>`writes to ${r(e)} are blocked, in the table or in some of its partitions. To allow them: ALTER TABLE \u2026 SET ("blocks.write" = false).`,"restore-archive-ruled":({table:e})=>`the lifecycle rule of ${e} would drop the archive's partitions again. The restore command brings an archive back under a name of its own.`,"restore-tables-only":({snapshot:e})=>`${e}\
     holds only tables, and no users, settings, views or functions.`,"restore-left-out":({section:e})=>`the cluster has ${e} of its own, so those of the snapshot were left out. To replace them, restore with sections: [${e}].`};var M={"rollout-unapplied":({statefulSet:e})=>`the StatefulSet ${e} is not yet that of this commit`,"rollout-replacing":({pod:e,left:t,broken:o})=>`replacing ${e}${o?", which an earlier commit broke":""}, with ${t} more to go`,"rollout-window":({window:{cron:e,timeZone:t},opens:o})=>`the rollout window ("${e}" in ${t}) is closed${o?` until ${o}`:""}`,"rollout-nodes-down":({nodes:e})=>`${r(e)} must\
     be in the cluster and ready first`,"rollout-scaling":({statefulSet:e})=>`the surplus pods of ${e} must stop first`,"rollout-red":({tables:e})=>`no node stops while ${r(e)} lacks a primary shard`,"rollout-recovering":()=>"no node stops while shards are recovering","rollout-only-copy":({node:e,tables:t})=>`${e} is next, but has the only started copy of a shard of ${r(t)}. A replica has a place, and\
     has not started there; sys.allocations says why.`,"rollout-draining":({node:e})=>`${e} is next, but its drain has not finished`,"rollout-disks-full":({nodes:e})=>`no node stops while a disk of ${r(e)} is above a watermark, where it would get no replicas back. Free some space, or set growTo.`,"rollout-budget":({pod:e})=>`${e} is next, but a disruption budget does not allow that now`,"rollout-downg\
    rade":({nodes:e,to:t})=>`${r(e)} already ran a newer minor version, whose disks ${t} cannot read. No pod was replaced; set the version back.`,"rollout-unreplicated":({tables:e})=>`there are no replicas of ${r(e)}, or none with a place, so a part of each is away while its node restarts`,"upgrade-skips":({from:e,to:t})=>`a node still runs ${e}, and ${t} is not the next minor version`,"upgrade-unchec\
    ked":()=>"the same commit changes how the tasks reach the nodes, so the running ones cannot be checked. Make that change on the old version first.","upgrade-old-tables":({to:e,tables:t})=>`${e} cannot read ${r(t)}, created two major versions earlier. Copy the rows into new tables, and drop the old ones.`,"upgrade-refused":({from:e,to:t,reason:o})=>`the upgrade from ${e} to ${t} is refused: ${o}`};var q={"grant-waiting":({relations:e})=>`no grants yet on ${r(e)}, which do not exist; a later run adds them`,"grant-denied":({name:e,privileges:t})=>`${e} is not granted ${r(t)}, because a DENY forbids it. To lift the DENY, REVOKE that privilege by SQL.`,"change-refused":({name:e,change:t,detail:o})=>`CrateDB refuses to ${t} for ${e}: ${o}`,"name-taken":({name:e,existing:t})=>`${e} exists as a ${t}\
    . Drop it, or give the ${t==="user"?"role":"user"} another name.`,"not-dropped":({name:e,kind:t,detail:o})=>`the ${t} ${e} has lost all access, and a later run drops it once CrateDB allows that: ${o}`,"connection-unwritable":({name:e,secret:t,detail:o})=>`the connection Secret ${t} of ${e} cannot be written. Check that its namespace exists, and that the Secret, Role and RoleBinding of the manifest\
    s were applied there. Kubernetes says: ${o}`,"connection-foreign":({name:e,secret:t})=>`the connection Secret ${t} of ${e} is left alone, because its labels do not name this cluster. If another cluster renders it too, give each its own name. Otherwise apply the manifests again.`};var se={"secret-missing":({name:e,key:t})=>`the Secret ${e} ${t?`has no value under "${t}"`:"does not exist"}`,"object-missing":({kind:e,name:t})=>`the ${e} ${t} does not exist`,"api-refused":({detail:e})=>e,"sql-refused":({detail:e})=>e,unexpected:({detail:e})=>e,"turn-taken":({by:e})=>`${e?`a ${e} task`:"a statement of another task"} has to finish first`,"config-changed":()=>"the configuration h\
    as changed","dns-failed":({host:e,detail:t})=>`the cluster is not available: ${e} has no address (${t}). Either no pod is running, or the name cannot be looked up.`,"cluster-unreachable":({detail:e})=>`the cluster is not available: ${e}`,"no-master":()=>"the cluster is not available: it has no master","transport-open":()=>"any pod can join the cluster as a node, and then read and change all data: \
    port 4300 has no login, and a task's pod got through to it. Keep networkPolicy on, under a network plugin that enforces it, and let no other policy open that port. Or suspend the cluster, and resume it with cluster.ssl.nodeToNode.","state-not-recovered":()=>"the cluster is not available: it waits for its data nodes","claim-unbound":({claim:e})=>`the claim ${e} is not bound`,"class-cannot-expand":({
    claim:e,size:t,storageClass:o})=>`the claim ${e} cannot grow to ${t}: its storage class "${o}" cannot expand. Set allowVolumeExpansion on the class, or remove growTo.`,"claim-refused":({claim:e,size:t,detail:o})=>`the claim ${e} cannot grow to ${t}: ${o}`,...O,...q,..._,...C,...B,...D,...M,...I,...P};function m(e){let t=se[e.code];return t?t(e):JSON.stringify(e)}var U=e=>e.flatMap(({step:t,reasons:o})=>o.
    map(n=>`${t}: ${m(n)}`));var a=class extends Error{reason;tries;constructor(t,o){super(m(t)),this.reason=t,this.tries=o}},j=class extends a{constructor(t){super(t,1/0)}},K=class extends a{constructor(t){super(t,1)}},G=class extends a{constructor(t){super(t,5)}},ae=15,ie=({code:e})=>String(e).startsWith("4")?3:7;function V(e){return e instanceof a?[e]:e instanceof AggregateError?e.errors.flatMap(V):e instanceof $?[new a({code:"\
    sql-refused",detail:e.message},ie(e))]:[new a({code:"unexpected",detail:x(e)},ae)]}var de=3,F=class{stepErrors=[];async run(t){try{return await t(),!0}catch(o){return this.stepErrors.push(...V(o)),this.stepErrors.filter(({reason:n})=>n.code==="unexpected").length>=de&&this.finish(),!1}}finish(){if(this.stepErrors.length>0)throw new AggregateError(this.stepErrors)}};var le=50,ce=600,bt=500,ue=50,pe=10;async function wt({clock:e},t){for(let o=1;;await e.sleep(o++*ue))try{return await t()}catch(n){let s=n instanceof a?n.reason:void 0;if(s?.code!=="api-refused"||s.status!==409||o===pe)throw n}}function $t({kube:e,config:t},o,n,s){return e.patch("ConfigMap",t.stateConfigMap,{metadata:{resourceVersion:s,annotations:{[o]:n&&JSON.stringify(n)}}})}function kt({kube:e,
    config:t},o,n,s){return e.patch("ConfigMap",t.stateConfigMap,{metadata:{annotations:{[k[o]]:JSON.stringify(n)}},...v(o,n.result,s)})}async function Rt({kube:e,config:t},o){let{metadata:n}=await e.get("ConfigMap",t.stateConfigMap),s=n.annotations?.[o];return{value:s?JSON.parse(s):void 0,version:n.resourceVersion}}function vt({kube:e,config:t,clock:o},n,s){let d=JSON.parse(JSON.stringify(s),(u,i)=>u===
    "detail"?e.redacted(String(i)).replace(/\s+/g," ").slice(0,ce):Array.isArray(i)?i.slice(0,le):i),c=new Date(o.now()).toISOString();return{result:n,message:U(d).join(`
    `),revision:t.revision,at:c,steps:d}}export{he as a,ge as b,me as c,k as d,ye as e,fe as f,be as g,we as h,$e as i,ke as j,R as k,z as l,Se as m,xe as n,H as o,Ee as p,x as q,Ce as r,Oe as s,_e as t,T as u,De as v,Ve as w,ne as x,m as y,a as z,j as A,K as B,G as C,ae as D,ie as E,V as F,F as G,bt as H,wt as I,$t as J,kt as K,Rt as L,vt as M};
  chunk-LS2VD2UA.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as I}from"./chunk-QZ46JKVD.mjs";import{f as v,h,k as D,l as E}from"./chunk-V2C5PVFN.mjs";import{A as S,C as A}from"./chunk-L62VBMC5.mjs";import{g as w}from"./chunk-DSOPEYAG.mjs";var g="cluster.routing.allocation.awareness.attributes",M=(e,n)=>`SELECT table_schema AS "schema", table_name AS name, ${n} AS part, number_of_replicas AS replicas,
        settings['routing']['allocation'] AS filters FROM information_schema.${e} WHERE number_of_replicas IS NOT NULL`,P=async e=>[...await e(M("tables","''")),...await e(M("table_partitions","partition_ident"))],x=e=>Object.keys(e??{}).filter(n=>e[n]!=="");function H(e,n,o){let t=e[n];if(t===void 0)return n.startsWith("_")||!e._id?void 0:!1;let s=o.split(",").map(r=>r.trim().replace(/[^\w*]/g,"\\$&").
    replaceAll("*",".*"));return RegExp(`^(${s.join("|")})$`).test(t)}function N(e,n){let[o,t,s]=[e?.require,e?.include,e?.exclude].map(r=>x(r).map(c=>H(n,c,r[c])));return o.length>0?!o.includes(!1):t.length>0?t.some(r=>r!==!1):s.length>0&&!s.includes(!0)}var F=({filters:e=null},n)=>[e?.require,e?.include,e?.exclude].flatMap(x).length===0||N(e,n);function $(e,{replicas:n}){let[o,t=o]=n.split("-").map(
    s=>s==="all"?1/0:Number(s));return 1+Math.max(o,Math.min(t,e-1))}var z="routing.allocation.exclude._name",Y=e=>/^data-(.+)-\d*$/.exec(e)?.[1],k=({filters:e})=>e?.exclude?._name??"";async function J(e,n){let o=await e("SELECT id, name, attributes FROM sys.nodes ORDER BY name");return n.map(t=>{let s=o.find(r=>r.name===t);return{node_name:Y(t),...s?.attributes,_name:t,_id:s?.attributes?s.id:void 0}})}async function K(e){let n=new Map;for(let o of["tables","table_\
    partitions"]){let t=await e(`SELECT table_schema AS "schema", table_name AS name, settings['routing']['allocation'] AS filters FROM information_schema.${o}
           WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`);for(let s of t){let r=`${s.schema}.${s.name}`;n.has(r)||n.set(r,[]),n.get(r).push(s)}}return n}async function C(e,n,o){let t=new Set(["",...n,...o]),s=await J(e,n),r=[];for(let[c,a]of await K(e)){let d=a.some(m=>k(m).split(",").some(u=>!t.has(u)));if(a.map(({filters:m})=>d||!m?m:{...m,exclude:null}).
    some(m=>s.some(u=>N(m,u)))&&r.push(c),d)continue;let p=a.some(({filters:m})=>x(m?.exclude).some(u=>u!=="_name"))?n.toSorted().join():"";a.some(m=>k(m)!==p)&&await e(`ALTER TABLE ${w(a[0].schema,a[0].name)} SET ("${z}" = ?)`,[p])}return r}var _='"cluster.routing.allocation.exclude._name"',b=({nodePrefix:e,replicas:n})=>Array.from({length:n},(o,t)=>e+t),q=({groups:e},n)=>e.flatMap(b).includes(n),O=e=>e.flatMap(n=>b(n).slice(n.replicas-n.drain));async function X(e,n){if(n.length===0){await e(`RESET GLOBAL ${_}`);return}await e(`SET GLOBAL PERSISTENT ${_} = ?`,[n.join()]),(await h(e)).join()!==n.join()&&await e(`SET GLOBAL TRANSIENT ${_}\
     = ?`,[n.join()])}async function B({config:e,kube:n},o){let t=e.groups.find(({nodePrefix:s})=>s===o.replace(/\d+$/,""));return t&&{...await n.get("StatefulSet",t.statefulSet),group:t}}async function Z(e,n,o){if(o.includes(n))return!0;let t=await B(e,n);return t!==void 0&&Math.max(t.spec.replicas,t.status.replicas)>t.group.replicas}async function Q(e,n){let o=[];for(let t of n.filter(s=>/^data-.+-\d+$/.
    test(s)&&!q(e.config,s))){let s=await B(e,t);(!s||s.spec.replicas<=s.group.replicas)&&o.push(t)}return o}async function V(e,n,o){let{sql:t,config:s}=e,r=await E.read(t,"drain"),c=await Q(e,o.filter(u=>!r.names.includes(u)));if(n.length+c.length+r.names.length===0)return{stopping:[],pinned:[]};let a=[...c],d=[];for(let u of r.names.filter(i=>!n.includes(i)))(!q(s,u)&&await Z(e,u,o)?a:d).push(u);let l=await h(
    t),f=[...n,...c].filter(u=>!l.includes(u));for(let u of f)await r.add(u);let p=[...l.filter(u=>!d.includes(u)),...f];p.join()!==l.join()&&await X(t,p);let m=await C(t,[...n,...a],d);for(let u of d)await r.remove(u);return{stopping:a,pinned:m}}function ee(e,n){let o=e.flatMap(({decisions:t})=>t??[]).flatMap(({node_name:t,explanations:s})=>n(t)?s??[]:[]).map(t=>t.replace(/ \[\[.*/,""));return[...new Set(
    o)].slice(0,3).join("; ")}async function ne(e,n,o,t){let s=await e(`SELECT table_schema || '.' || table_name AS "table", current_state, decisions, explanation FROM sys.allocations WHERE node_id = ANY(?) LIMIT 200`,[n]),r=({explanation:l})=>!!l?.startsWith("cannot move shard"),c=s.filter(l=>l.current_state==="STARTED"&&(r(l)||t.includes(l.table)));if(s.length===0||c.length<s.length)return;let a=l=>[
    ...new Set(l.map(f=>f.table))].sort();if(!s.every(r))return{code:"drain-overridden",nodes:o,tables:a(s.filter(l=>!r(l)))};let d=ee(s,l=>!o.includes(l));return{code:"drain-stuck",nodes:o,tables:a(s),detail:d}}async function te({sql:e,config:n},o,t,s){let r=t.filter(f=>o.includes(f.name)).map(f=>f.id),[{shards:c,unassigned:a}={shards:0,unassigned:0}]=await e("SELECT count(*) FILTER (WHERE node_id = \
    ANY(?)) AS shards, count(*) FILTER (WHERE current_state IN ('UNASSIGNED', 'INITIALIZING')) AS unassigned FROM sys.allocations",[r]),d=n.groups.filter(f=>f.data).flatMap(b).filter(f=>!t.some(p=>p.name===f));if(c===0&&(a===0||d.length===0)){if(s.length>0)throw new A({code:"drain-overridden",nodes:o,tables:s});return}if(d.length>0)throw new S({code:"drain-needs-nodes",nodes:d});if(await I(e))throw new S(
    {code:"drain-paused",nodes:o});let l=(await D(e)).recovering?void 0:await ne(e,r,o,s);throw l?new A(l):new S({code:"drain-moving",nodes:o,shards:c})}async function ge(e){let n=O(e.config.groups),o=await v(e.sql),{stopping:t,pinned:s}=await V(e,n,o.map(r=>r.name));if(n.length>0&&await te(e,n,o,s),t.length>0)throw new S({code:"nodes-stopping",nodes:t});return n.length>0?[{code:"drained",nodes:n}]:[]}var se={replicas:"0-1"};function G(e,n,o,t){let s=[],r=(c,a)=>s.filter(({attributes:d})=>d[a]===c.attributes[a]).length<e/new Set(o.map(({attributes:d})=>d[a])).size;for(let c of n)t.every(a=>r(c,a))&&s.push(c);return Math.min(e,s.length)}async function oe({sql:e,config:n},{always:o,wherePossible:t},s){let r=await e("SELECT id, name, attributes FROM sys.nodes WHERE name LIKE 'data-%' AND attribute\
    s['node_name'] IS NOT NULL"),c=i=>r.every(({attributes:y})=>y[i]);if(!o.every(c))return;let a=t.filter(c),d=(i=[])=>i.length>0?[...o,...i].join():void 0,l=n.groups.filter(({data:i})=>i).flatMap(b);if(l.some(i=>!r.some(y=>y.name===i)))return d(a.filter(i=>s.includes(i)));if(a.length===0)return;let f=[...O(n.groups),...await h(e)],p=r.filter(({name:i})=>l.includes(i)&&!f.includes(i)),m=new Map((await P(
    e)).map(i=>[JSON.stringify([i.replicas,i.filters]),i])),u=i=>[se,...m.values()].every(y=>{let T=p.filter(({id:j,name:W,attributes:U})=>F(y,{...U,_name:W,_id:j})),L=$(T.length,y);return G(L,T,r,[...o,...i])===G(L,T,r,o)});return d([a,...a.map(i=>[i])].find(u))}async function re(e){let[n]=await e(`SELECT settings['cluster']['routing']['allocation']['awareness']['attributes'] AS "current" FROM sys.cl\
    uster`);return n?.current??[]}var R="chosen";async function xe(e,n){let{sql:o,config:t}=e;if(!t.awareness&&!n?.names.includes(g))return;let s=n??await E.read(o,"setting"),r=()=>E.read(o,"awareness"),c=()=>r().then(i=>i.names.includes(R)?i.remove(R):void 0);if(!t.awareness)return c();let a=()=>o(`RESET GLOBAL ${w(g)}`),d=s.names.includes(g);d&&!(await r()).names.includes(R)&&await a();let l=await re(
    o),{always:f}=t.awareness,p=d||l.includes("host")?["zone","host"]:f,m=l.some(i=>!p.includes(i)),u=m?void 0:await oe(e,t.awareness,l);u?(await(await r()).add(R),await s.add(g),await o(`SET GLOBAL TRANSIENT ${w(g)} = ?`,[u])):d&&(m||await a(),await s.remove(g),await c())}export{g as a,x as b,z as c,Y as d,q as e,O as f,ee as g,ge as h,xe as i};
  chunk-QUOV3QAL.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{$ as qt,A as P,Aa as L,B as g,Ba as et,C as K,Ca as ft,D as V,Da as Jt,Ea as Qt,F as $t,Fa as ot,G as p,Ga as Zt,H as y,Ha as zt,I as it,Ia as nt,J as k,Ja as te,K as C,L as Wt,M as Ft,N as T,O as J,Q as N,R as I,T as B,U as Q,Z as Dt,_ as F,aa as Ht,ba as lt,ca as Bt,d as It,e as Lt,ea as Z,fa as Mt,g as _t,ia as Yt,ka as Gt,oa as jt,qa as Ut,sa as Xt,t as xt,ta as z,u as O,ua as ct,va as mt,
    wa as Kt,xa as Vt,ya as pt,za as tt}from"./chunk-V2C5PVFN.mjs";import{A as u,B as d,C as X,D as vt,I as At,J as Ct,L as A,d as R,h as gt,m as Tt,p as U,q as _,z as W}from"./chunk-L62VBMC5.mjs";import{d as Rt,e as x,f as Ot,g as b,i as Pt,j as Nt,k as $,m as kt}from"./chunk-DSOPEYAG.mjs";import{randomBytes as Oe}from"node:crypto";var Pe=6e4,Ne=1e4,ee=(t,e)=>At(t,async()=>{let{value:o,version:n}=await A(t,R.lease),r=e(o);r!==void 0&&await Ct(t,R.lease,r,n)});async function ke({sql:t,sqlWithin:e},o){let n=o==="backup"?[$]:[$,"CREATE SNAPSHOT"],[r]=await t("SELECT stmt FROM sys.jobs WHERE stmt LIKE ANY(?) AND username IN (current_user, ?) LIMIT 1",[n.map(s=>`${s}%`),xt]);if(r)throw new u(r.stmt.startsWith($)?{code:"turn-taken"}:
    {code:"snapshots-busy"});if(o==="backup")return;let[i]=await e(kt)("SELECT name FROM sys.snapshots WHERE state = 'IN_PROGRESS' LIMIT 1");if(i)throw new u({code:"snapshot-running",snapshot:i.name})}async function oe(t,e,o){let{clock:n}=t,r=Oe(6).toString("hex"),i=c=>ee(t,m=>{if(m?.holder!==r&&!c(m))throw new u({code:"turn-taken",by:m?.work});return{work:e,holder:r,until:n.now()+Pe}}),s=()=>i(()=>!1),
    a=c=>U.warn(`Cannot update the lease: ${_(c)}`);await i(c=>!c||c.until<n.now());let l=setInterval(()=>{s().catch(a)},Ne).unref();try{return await ke(t,e),await s(),await o(s)}finally{clearInterval(l),await ee(t,c=>c?.holder===r?null:void 0).catch(a)}}var ne="read_back_",mo=t=>t.startsWith(`${O}.${ne}`),re=(t,e)=>t(`DROP TABLE IF EXISTS ${b(O,e)}`),ve='FROM sys.allocations WHERE table_schema = ? AND table_name = ? AND "primary"',Ae=(t,e)=>t(`SELECT current_state AS state, explanation ${ve} ORDER BY shard_id`,[O,e]),Ce=({state:t,explanation:e})=>t==="INITIALIZING"||t==="UNASSIGNED"&&/throttled/.test(e??"");async function po(t){return(await t("SE\
    LECT shards FROM sys.snapshot_restore")).flatMap(({shards:o})=>o.map(n=>`${n.table_schema}.${n.table_name}`))}async function dt(t){let e=await t("SELECT table_name AS name FROM information_schema.tables WHERE table_schema = ? AND table_name LIKE ? ORDER BY 1",[O,`${ne}%`]),o={arriving:[],idle:[]};for(let{name:n}of e)o[(await Ae(t,n)).some(Ce)?"arriving":"idle"].push(n);return o}async function fo(t){
    let{sql:e}=t;(await dt(e)).idle.length!==0&&await oe(t,"lifecycle",async()=>{for(let o of(await dt(e)).idle)await re(e,o)}).catch(o=>{if(!(o instanceof u&&o.reason.code==="turn-taken"&&o.reason.by==="lifecycle"))throw o})}async function uo(t){let{arriving:e,idle:o}=await dt(t);if(e.length>0)throw new u({code:"archive-reading"});for(let n of o)await re(t,n)}var se=(t,e)=>`${P(t)}${e?"-live":""}`,M=({kind:t,label:e},o,n=!1)=>t==="entry"&&e?.startsWith(se(o,n))===!0,ut=`${O}.entry`;function ht(t,e,o){let n=t.config.restore?.request;return e.some(r=>r.kind==="entry"&&r.state==="SUCCESS"&&r.cluster===g(t.clusterId)&&(!n||M(r,n,o)))}async function Ie(t,e,o){let{sql:n,config:r,clock:i,clusterId:s}=t,a=r.restore?se(r.restore.request,o):"none",l=K({kind:"ent\
    ry",cluster:g(s),time:i.now(),label:a}),c=await _t(n,"6.0")?"CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 0)":"PARTITIONED BY (part)",m=await e.open("history",z,!0);try{await n(`CREATE TABLE IF NOT EXISTS ${ut} (id INT, part INT) ${c}`),await n(`CREATE SNAPSHOT ${b(m,l)} TABLE ${ut} WITH (wait_for_completion = true)`)}catch(S){throw S instanceof x?F(e.store,S.message):S}finally{await n(`DROP\
     TABLE IF EXISTS ${ut}`),await e.close(m)}U.info("Put this cluster on the store's list of clusters.")}function ae(t,e,o){let n=e.filter(N);return!n.some(({cluster:i,repository:s})=>i===t&&s!==o)&&n.find(({repository:i})=>i===o)?.cluster===t}function Le(t){if(!(t instanceof W&&t.reason.code==="store-slow"))throw t}async function ie(t,e){let o=g(t.clusterId),n=await Gt(t),r=await Bt.of(t,e),[i,s]=["",
    ct(o)].map(f=>r.nameOf("backup",f)),a=[s,i].find(f=>r.known.has(f));if(a){let f=await Z(t,e,[a,r.nameOf("history",z)]).catch(Le);if(!f||ht(t,f,n)&&(a===s||ae(o,f,a)))return await lt(t.sql,"backup",[a]),{repository:a,snapshots:f?.filter(({repository:E})=>E===a)??[]}}let l=await mt(t,r,"history");if(!ht(t,l,n)&&(await Ie(t,r,n),l=await mt(t,r,"history"),!ht(t,l,n)))throw F(e,`the entry that was writ\
    ten to ${z} is not there`);let c=a!==s&&ae(o,l,r.nameOf("history",""))?"":ct(o),m=await r.open("backup",c);await lt(t.sql,"backup",[m]);let S=r.nameOf("history",c);return await r.close(S),{repository:m,snapshots:l.filter(f=>f.repository===S).map(f=>({...f,repository:m}))}}var _e=10,xe=3,$e=/concurrent modification|do not match its expected state/;async function We({sql:t},e){let[o]=await t("SELECT error FROM sys.jobs_log WHERE stmt LIKE ? ORDER BY ended DESC LIMIT 1",[`${e}%`]);return o?.error??void 0}var le=class{begun;starts=0;async take(e,o,n){let[,r,,i]=(await Mt(e,'CREATE SNAPSHOT "cdk8s'))?.split('"')??[];if(r&&i)throw this.waitFor(e,n,{repository:r,name:i});
    this.begun||await n.underLease(()=>this.start(e,o,n));let s=this.begun,a=(await Z(e,o,[s.repository])).find(m=>m.name===s.name);if(!a){let m=await We(e,`CREATE SNAPSHOT ${b(s.repository,s.name)}`);throw this.storeFailed(o,m??`the snapshot ${s.name} ended, and is not in the store`)}let{state:l,failures:c}=a;if(l==="IN_PROGRESS")throw new u({code:"snapshot-running",snapshot:s.name});if(I(a))throw F(
    o,`the details of the snapshot ${s.name} cannot be read`);if(l!=="SUCCESS")throw new d({code:"snapshot-incomplete",snapshot:s.name,state:l,detail:c?.join("; ")??""});return a}async start(e,o,n){let{repository:r,snapshots:i}=await ie(e,o),s=i.find(({state:E})=>E==="IN_PROGRESS");if(s)throw this.waitFor(e,n,s);let{clause:a,args:l,lacks:c}=await n.contents(),[m,S]=[g(e.clusterId),e.clock.now()],f=K({
    kind:n.kind,label:n.label,cluster:m,time:S,lacks:c});this.begun={repository:r,name:f};try{await e.sqlWithin(_e)(`CREATE SNAPSHOT ${b(r,f)} ${a} WITH (wait_for_completion = true)`,l),this.starts++}catch(E){throw $e.test(_(E))&&await Ht(e.sql,r),E instanceof x?this.refused(o,E):(this.starts++,Nt(E)?new u({code:"snapshot-running",snapshot:f}):E)}}refused(e,{message:o,code:n}){return this.begun=void 0,
    /ConcurrentSnapshot|Cannot start another operation/.test(o)?new u({code:"snapshots-busy"}):/have primary shards/.test(o)||/^40[0-4]/.test(String(n))?new X({code:"sql-refused",detail:o}):(this.starts++,this.storeFailed(e,o))}waitFor({clusterId:e},o,n){let{kind:r,cluster:i,label:s=""}=V(n.name)??{};return r===o.kind&&i===g(e)&&o.adopts(s)&&(this.begun??=n),new u({code:"snapshot-running",snapshot:n.name})}storeFailed(e,o){
    this.begun=void 0;let n=F(e,o);return this.starts<xe?n:new d(n.reason)}};var Fe=14*864e5;function De(t,e){let{cluster:o,name:n,time:r}=e[0],i=t.findLast(m=>m.cluster===o).time,s=e.findLast(m=>m.cluster===o).time,a=Math.max(i,Math.min(s,r-Fe)),l=e.filter(m=>m.cluster!==o&&m.time>=a),c=l.filter((m,S)=>l.findIndex(f=>f.cluster===m.cluster)===S);if(c.length>0)throw new d({code:"histories-overlap",snapshots:[n,...c.map(m=>m.name)]})}function wt(t,e){if(t.every(({cluster:r})=>!r))
    return t.filter(({kind:r})=>r==="other");let o=t.filter(r=>N(r)&&(B(r)||I(r))),n=o.filter(({cluster:r})=>r===e);return n.length>0||o.length===0?n:(De(t,o),o.filter(({cluster:r})=>r===o[0].cluster))}function qe(t,e){let o=t.find(r=>r.state==="SUCCESS"&&e(r)),n=t.slice(0,o&&t.indexOf(o)).filter(I);if(n.length>0)throw new X({code:"latest-unknown",snapshots:n.map(({name:r})=>r),readable:o?.name});return o}
    var ce=(t,e,o=()=>!0)=>qe(wt(t,e),n=>(n.kind==="other"?B(n):Q(n))&&o(n));var me=t=>it(t.join(".")),St=({type:t,sections:e})=>t==="all"||e.includes("tables");async function Uo(t,e,o,n,r){let i=o.tables.map(me),s=[];for(let{table:h,columns:w}of o.partitions)s.push(await Zt(t,me(h),w));let a=[...i,...s.flat()].map(p),l=h=>h.state==="SUCCESS"&&a.every(w=>h.tables.includes(w)),c=h=>o.snapshot==="latest"?ce(n,r,h):n.find(w=>w.name===o.snapshot&&h(w)),m=c(l),S=s.length>0?n.filter(
    h=>l(h)&&h.kind!=="archive"):[],f=m&&await Qt(e,[m,...S]),E=h=>s.map(w=>zt(w,f(h).partitions)),H=m&&c(h=>l(h)&&E(h).every(Boolean));if(!H){let h=n.filter(w=>N(w)||w.kind==="other"||w.kind==="safety");throw new d({code:"snapshot-not-found",snapshot:o.snapshot,tables:[...i,...s.map(([w])=>w)].map(L),newest:h.slice(0,5).map(({name:w,state:Re})=>({name:w,state:Re}))})}let Te=St(o)?H.tables.map(it):[...i,
    ...E(H)];return{...f(H),snapshot:H,parts:Te}}async function zo(t){return`${$t}${P(await t("SELECT gen_random_text_uuid() AS id")).slice(0,8)}_`}var D=(t,e="")=>({...t,table:e+t.table});async function tn(t,e,o,n){let r=new Set((await k(t)).map(p)),i=new Set((await Jt(t)).map(pt)),s=o.filter(l=>e.some(c=>tt(c,l))),a=[...e.filter(l=>!r.has(p(n(l)))),...s.filter(l=>!i.has(pt({...n(l),values:l.values})))];if(a.length>0)throw new d({code:"restore-\
    incomplete",tables:T(a).map(p),detail:"what the snapshot lists has not arrived, or calls a function that neither it nor the cluster has"});for(let l of e.filter(({partition:c})=>c)){let c=await ot(t,n(l))??[];if(c.join()!==l.partition.columns.join())throw new d({code:"restore-columns",table:p(l),columns:c})}}async function pe(t){return(await t("SELECT name FROM sys.snapshots WHERE state = 'IN_PROG\
    RESS'"))[0]?.name}var Y=t=>t.match(/"blocks\.\w+"(?= = true)/g)??[];async function yt(t,{schema:e,table:o}){return(await t(`SELECT partition_ident AS ident FROM information_schema.table_partitions
         WHERE table_schema = ? AND table_name = ? AND settings['blocks']['write'] ORDER BY 1`,[e,o])).map(({ident:r})=>r)}async function rt(t,e,o,n){if(o.length===0)return;let r=(await ot(t,e))?.length?"ONLY ":"";await t(`ALTER TABLE ${r}${y(e)} SET (${o.map(i=>`${i} = ${n}`).join(", ")})`)}async function at(t,e){await rt(t,e,Y(await C(t,e)),!1);for(let o of await yt(t,e)){let n={columns:await ot(t,e),
    values:Vt(o)},[r,i]=et({...e,partition:n});await t(`ALTER TABLE ${r} SET ("blocks.write" = false)`,i)}}async function fe(t,e,o){let n=Y(await C(t,e));await rt(t,e,n,!1),await t(`ALTER TABLE ${y(e)} RENAME TO ${b(o)}`),await rt(t,{...e,table:o},n,!0)}async function G(t,e){await rt(t,e,Y(await C(t,e).catch(()=>"")),!1),await t(`DROP TABLE IF EXISTS ${y(e)}`)}var de=(t,{schema:e,table:o})=>t(`SELECT column_name AS name, data_type AS type, generation_expression AS "expression" FROM information_schema.columns
         WHERE table_schema = ? AND table_name = ? AND column_name = column_details['name'] ORDER BY ordinal_position`,[e,o]),He=(t,e)=>e.filter(({name:o,expression:n})=>t.some(r=>r.name===o&&(n===null||r.expression===n)));async function j(t,e,o=!0){let[[n,r],[i,s]]=[et(e),ft(e)];return o&&await t(`REFRESH TABLE ${n}`,r).catch(Pt(Rt.partitionUnknown)),(await t(`SELECT count(*) AS n FROM ${y(e)} WHERE ${i}`,
    s))[0]?.n??0}function Be(t,e,o){let n=(s,a)=>s.flatMap(({name:l,expression:c})=>c||a.some(m=>m.name===l)?[]:l),[r,i]=[n(t,e),n(e,t)];if(r.length>0&&i.length>0)throw new d({code:"restore-columns-moved",table:p(o),gone:r,added:i})}async function Me(t,e,o,n=o){let[r,i]=[await de(t,e),await de(t,o)];Be(r,i,n);let s=He(r,i),[a,[l,c]]=[s.map(({name:m})=>b(m)).join(", "),ft(e)];return[`${$} ${P(c)} */ IN\
    SERT INTO ${y(o)} (${a}) SELECT ${a} FROM ${y(e)} WHERE ${l} ON CONFLICT DO NOTHING`,c]}async function bt(t,e,o,n,r){let[[i,s],a]=[await Me(t,e,o,r),{...o,partition:e.partition}];if((await t("SELECT id FROM sys.jobs WHERE stmt = ?",[i])).length>0)throw new u({code:"restore-copying",table:p(r)});if(n||await j(t,a)===0)await t(i,s);else if((await t("SELECT id FROM sys.jobs_log WHERE stmt = ? AND err\
    or IS NULL",[i])).length===0)throw new d({code:"restore-has-rows",pieces:[L(r)]});let[l,c]=[await j(t,e),await j(t,a)];if(c<l)throw new d({code:"restore-rows-refused",table:L(r),wanted:l,found:c});return l}var Et=t=>t.slice(t.indexOf(` (
    `));async function ue(t,e,o,n){await at(t,e);let[r,i]=[await C(t,e),await C(t,o)];if(Y(i).length>0)throw new d({code:"restore-blocked",tables:[p(o)]});let s=l=>n?Et(l):Et(l).replace(/ INTO \d+ SHARDS|\nWITH \(\n.*/gs,"");if(s(r)===s(i))return;let a={...e,table:`${e.table}_fit`};await t(`CREATE TABLE IF NOT EXISTS ${y(a)}${Et(i)}`),await bt(t,e,a,!1,o),await t(`ALTER CLUSTER SWAP TABLE ${y(a)} TO ${y(
    e)} WITH (drop_source = true)`)}var he=900,q=({schema:t})=>t===O;async function Ye({sql:t,config:e}){let o=(e.migrations?.files??[]).flatMap(({statements:r})=>r.map(i=>i.sql)),n=({table:r})=>new RegExp(`(?<!\\w)(?:${Ft([r.replaceAll('"','""')])})(?!\\w)`,"i").test(o.join(`
    `));return(await k(t)).filter(r=>r.type==="BASE TABLE"&&!q(r)&&n(r))}async function Ge(t,e){let{sql:o}=t,n=await J(o,e),r=n.filter(a=>!q(a)),i=T([...r.filter(({partition:a})=>!a),...n.some(q)?await Ye(t):[]]).map(p);if(i.length>0)throw new d({code:"restore-tables-exist",tables:i});let s=r.length>0?(await nt(o)).filter(a=>!te(a)):[];for(let a of r)if(s.some(l=>tt(a,l))||await j(o,a)>0)throw new d({
    code:"restore-has-rows",pieces:[L(a)]})}async function we(t){let e=await t(`SELECT DISTINCT schema_name AS "schema", table_name AS "table", recovery['type'] AS type FROM sys.shards
         WHERE "primary" AND coalesce(partition_ident, '') = '' OR "primary" AND recovery['type'] = 'SNAPSHOT' ORDER BY 1, 2, 3`);return o=>e.filter(n=>p(n)===p(o)).map(({type:n})=>n)}async function gn(t,e){let o=await we(t),n=T(e).filter(r=>o(r).includes("EMPTY_STORE"));if(n.length>0)throw new d({code:"restore-tables-exist",tables:n.map(p)})}async function je({sqlWithin:t}){let e=await pe(t(he));if(e)
    throw new u({code:"snapshot-running",snapshot:e})}var Ue=async(t,e)=>(await k(t)).filter(({table:o})=>o.startsWith(e));async function Tn(t,{parts:e},o){let{sql:n}=t,r=t.sqlWithin(he),i=e.some(({partition:c})=>c),a=(i?T(await J(n,e.map(c=>D(c,o)))):await Ue(n,o)).map(({schema:c,table:m})=>({schema:c,table:m.slice(o.length)}));a.sort((c,m)=>Number(q(m))-Number(q(c))),i||await Ge(t,a);let l=await J(n,
    a);for(let c of a){let m=D(c,o);if(!l.includes(c)){await fe(r,m,c.table);continue}if(q(c)){await r(`ALTER CLUSTER SWAP TABLE ${y(m)} TO ${y(c)} WITH (drop_source = true)`);continue}await ue(r,m,c,!1);for(let S of e.filter(f=>p(f)===p(c)))await bt(r,D(S,o),c,!1,S);await G(n,m)}}async function Rn(t,{snapshot:e,parts:o,partitions:n},r){let i=new Set(n.map(p)),s=[];for(let a of T(o).filter(l=>i.has(p(
    l))))(await yt(t,D(a,r))).length>0&&s.push(a);if(e.kind!=="archive")return s.length>0?[{code:"restore-blocked",tables:s.map(p)}]:[];for(let a of s)await at(t,D(a,r));return[]}var Xe=t=>T(t).map(e=>P(p(e)));async function Se(t){let{value:e,version:o}=await A(t,R.restore);if(e)return;let n=await t.sql(`SELECT DISTINCT schema_name AS "schema", table_name AS "table" FROM sys.shards
         WHERE "primary" AND recovery['type'] <> 'SNAPSHOT' ORDER BY 1, 2`),r=(await k(t.sql)).filter(i=>!n.some(s=>Wt(s,i)));await Yt(t,{id:"",phase:"failed",snapshot:"",at:0,earlier:[],blank:!0,made:Xe(r)},o)}async function On(t,{prefix:e,made:o,had:n=[]}){let{sql:r}=t,i=(s,a)=>s.includes(P(p(a)));if(e){let s=T([...await k(r),...await nt(r)]).filter(({table:a})=>a.startsWith(e));s.length>0&&await je(
    t);for(let a of s)await G(r,a)}else if(o){let s=await k(r),a=new Set(s.map(p));for(let c of T(await nt(r)).filter(m=>!a.has(p(m))))i(o,c)&&await G(r,c);let l=await we(r);for(let c of s.filter(m=>!i(n,m)))c.type!=="BASE TABLE"?await r(`DROP ${c.type==="VIEW"?"VIEW":"FOREIGN TABLE"} ${y(c)}`):i(o,c)&&!l(c).includes("EMPTY_STORE")&&await G(r,c)}}async function st(t){let{value:e}=await A(t,R.recovery);return e?.cluster===t.clusterId?e:void 0}async function Ee({sql:t}){return(await qt(t)).some(e=>e.startsWith(gt.restore))?(await t("SELECT name FROM sys.users WHERE name = 'system'")).length===0:!1}async function be(t){let e=await st(t);if(e||!t.config.backup)return e?.state??"free";let o=await jt(t.sql)||await Ee(t);return(await st(t))?.state??
    (o?"held":"free")}async function v(t,e,o){let{kube:n,config:r,clock:i,clusterId:s}=t,{value:a,version:l}=await A(t,R.recovery),c=JSON.stringify({cluster:s,state:e,remarks:o,at:e==="free"?i.now():void 0});a?.cluster===s&&(a.state==="free"||JSON.stringify(a)===c)||await n.patch("ConfigMap",r.stateConfigMap,{metadata:{resourceVersion:l,annotations:{[R.recovery]:c}},data:{[Tt]:e==="held"?"true":null}})}
    var ge=({request:t,own:e},o)=>!St(t)||e===!0&&o.some(({name:n,kind:r})=>n===t.snapshot&&(r==="safety"||r==="archive"));function Ke(t,e,o){let{request:n,own:r}=t;if(ge(t,e))return"partial";if(r&&n.snapshot==="latest")return;let i=V(n.snapshot),s=a=>{let l=e.filter(({kind:c,cluster:m})=>c==="entry"&&m===a.cluster);return l.length>0?l.some(c=>M(c,n)):a.cluster!==i?.cluster&&a.time>(i?.time??0)};return o.
    filter(N).some(s)||e.some(a=>M(a,n,!0))?"spent":void 0}function ye({config:t,clusterId:e},o,n){let r=[...t.systemPassword.generated?["system"]:[],...t.principals.flatMap(({name:l,generate:c})=>c?l:[])],i=r.length>0?[{code:"passwords-renewed",users:r}]:[],s=o.find(({name:l})=>l===n);if(s?.lacks==="tables"){let l=o.find(c=>c.cluster===s.cluster&&Q(c));i.unshift({code:"restored-incomplete",snapshot:n,
    whole:l?.name})}let[a]=n==="latest"?wt(o,g(e)):[];return a?.lacks==="tables"?[{code:"newer-incomplete",snapshot:a.name},...i]:i}async function Ve(t,{store:e}){return Kt(t,e,"history").catch(o=>{let n=o instanceof W?o.reason:void 0;throw!n||!("store"in n&&"detail"in n)?o:new u({code:"store-unknown",store:n.store,detail:n.detail})})}async function qn(t){let{backup:e,restore:o}=t.config,n=await be(t);
    if(n==="free")return;if(!e)return v(t,"free");!await st(t)&&await Ee(t)&&await Se(t),n==="held"&&await v(t,"held");let r=await Ve(t,e),i=r.filter(l=>(N(l)||l.kind==="other")&&(B(l)||I(l))),[s]=i;if(i.some(({cluster:l})=>l===g(t.clusterId)))return v(t,"free");if(!s)return o&&ge(o,r)&&r.some(l=>M(l,o.request))&&await Xt(t),v(t,"free");let a=o&&Ke(o,r,i);if(o&&!a){let l=o.own&&ye(t,r,o.request.snapshot);
    return v(t,"requested",l)}if(e.ifLost)return v(t,"automatic",ye(t,r,"latest"));throw await v(t,"held"),new d(o&&a?{code:"request-unfit",newest:s.name,snapshot:o.request.snapshot,why:a}:{code:"backups-found",store:Dt(e.store),newest:s.name})}var Hn=({store:t})=>({store:t,request:{snapshot:"latest",type:"all",tables:[],sections:[],partitions:[]},implied:!0,own:!0});async function Bn(t){let{remarks:e}=await st(
    t)??{};return await v(t,"free",e),e}async function Mn(t){return await be(t)==="free"?Ut(t):"blank"}var Je=30,Qe=2;async function Kn(t){let e={code:"cluster-unreachable",detail:"no pod is running"},o=0,n=[];for await(let r of await t.routes(t)){o++;let i=a=>Ot(l=>r(l,a)),s=i(Je);try{let a=await It(t.config.sql.via==="exec"?s:i(Qe));if(a&&!await Lt(s))return{...t,sql:s,sqlWithin:i,clusterId:a};e={code:a?"state-not-recovered":"no-master"}}catch(a){a instanceof x&&n.push(a.message),e={code:"cluster\
    -unreachable",detail:_(a)}}}throw n[0]&&n.length===o?new W({code:"sql-refused",detail:n[0]},vt):new u(e)}export{oe as a,ne as b,mo as c,re as d,ve as e,Ae as f,Ce as g,po as h,fo as i,uo as j,ie as k,le as l,zo as m,D as n,tn as o,St as p,Uo as q,Ge as r,we as s,gn as t,Tn as u,Rn as v,Xe as w,On as x,be as y,qn as z,Hn as A,Bn as B,Mn as C,Kn as D};
  chunk-QZ46JKVD.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{Q as h,R as w,U as f,f as g,l as u}from"./chunk-V2C5PVFN.mjs";import{p as y}from"./chunk-L62VBMC5.mjs";var A='"cluster.routing.allocation.enable"',k="primaries",O=6e4;function m(e){let[n="",o,a]=e.split(":");return{node:n,since:Number(o),until:Number(a)}}var D=async e=>(await u.read(e,"away")).names.map(m),L=async e=>(await D(e)).length>0;async function x(e){let[n]=await e("SELECT settings['cluster']['routing']['allocation']['enable'] AS enable FROM sys.cluster");return n?.enable.toLowerCase()}async function $(e,n){let o=await u.read(e,"away");if(o.names.length===0)return;let a=(await g(e)).map(({name:t})=>t),i=({node:t,since:s,until:l})=>n?.(t)||!(Date.now()<l)||a.includes(t)&&Date.now()-s>O,r=o.names.filter(t=>i(m(t)));if(r.length!==0){await x(e)===k&&await e(`RESET GLOBAL ${A}`);for(let t of r)await o.remove(t);y.info(`Replicas are placed again after the absence of ${r.map(t=>m(t).node).
    join(", ")}.`)}}var C=36e5,p=24*C,B=14,d={hourly:e=>Math.floor(e/C),daily:e=>Math.floor(e/p),weekly:e=>Math.floor((e/p+3)/7),monthly:e=>new Date(e).getUTCFullYear()*12+new Date(e).getUTCMonth()},b=e=>typeof e=="number"?{last:e}:e,R=e=>Object.keys(d).filter(n=>b(e)[n]);function P(e,n){let[o,a]=[b(n),R(n)],i=new Set(e.slice(0,o.last??1));for(let r of a){let[t,s]=[d[r],o[r]],l=e.filter(({time:c},S)=>S===0||t(c)!==t(
    e[S-1].time));for(let c of l.slice(0,s))(r===a.at(-1)||t(l[0].time)-t(c.time)<s)&&i.add(c)}return e.filter(r=>i.has(r))}function E(e,n){let[o,a]=[P(e,n),R(n).at(-1)];if(!a)return o;let r=new Set(o.map(({time:t})=>d[a](t))).size<b(n)[a]?-1/0:o.at(-1).time;return e.filter((t,s)=>{let l=new Set(e[s-1]?.tables);return o.includes(t)||t.time>=r&&t.tables.some(c=>!l.has(c))})}function G(e,n,o){let a=e.filter(
    ({kind:t,state:s})=>t==="auto"&&s==="SUCCESS"),i=new Set([...E(a.filter(f),n),...E(a,n),e.find(f)]),r=e.find(t=>h(t)&&t.state==="SUCCESS");return e.filter(t=>t.state==="IN_PROGRESS"||w(t)||i.has(t)?!1:t.state!=="SUCCESS"?t.time<(r?.time??0):t.kind==="auto"||o-t.time>B*p)}export{L as a,$ as b,B as c,G as d};
  chunk-V2C5PVFN.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{A as J,B as I,C as T,J as Z,L,d as R,h as v,q as E,z as X}from"./chunk-L62VBMC5.mjs";import{d as x,e as O,g as d,h as G,i as S,j as A,m as U}from"./chunk-DSOPEYAG.mjs";var q=e=>e.split(/[.-]/).slice(0,3).map(Number);function Ee(e,t){let[n,r]=[q(e),q(t)],o=n.findIndex((s,a)=>s!==(r[a]??0));return o<0?0:n[o]-(r[o]??0)}var $=e=>q(e).slice(0,2).join("."),z=(e,t)=>Ee($(e),$(t))<0;function Ze(e,t){let[n=0,r=0]=q(e);return[`${n}.${r+1}`,`${n+1}.0`].includes($(t))}async function et(e){let[t]=await e("SELECT id, master_node FROM sys.cluster");return t?.master_node?t.id:void 0}async function tt(e){return(await e("SELECT description FROM sys.cluster_health").catch(S(x.relationUnknown))).some(n=>n.description.includes("state not recovered"))}var nt=e=>e("SELECT id, name FROM sys.nodes");async function K(e,t){return(await e("SELECT version['number'] AS version F\
    ROM sys.nodes")).some(({version:r})=>r&&z(r,t))}async function rt(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FROM sys.cluster");return(t?.names??"").split(",").map(n=>n.trim()).filter(Boolean)}var xe="current_state IN ('STARTED', 'RELOCATING')",ot=`? = ANY(array_agg(node_id) FILTER (WHERE ${xe}))`,D=/can allocate the shard|temporarily throttled|still being retrieved/;
    async function st(e){let t=await e("SELECT DISTINCT current_state, explanation FROM sys.allocations WHERE current_state IN ('INITIALIZING', 'UNASSIGNED')");return{recovering:t.some(n=>n.current_state==="INITIALIZING"||D.test(n.explanation??"")),delayed:t.some(n=>n.explanation?.includes("is still waiting"))}}var it="cdk8s_sql",F="cdk8s",lt=({type:e,path:t})=>(e==="DML"||e==="DDL")&&t[0]===F,ct="schedule.cloud.crate.io/",dt="JOB_NAME",mt=(e,t)=>`v${e}-${t}`;function pt(e,t){let[n,r]=[e.split("."),t.split(".")];for(let[o,s]of n.entries()){let a=r[o]??"";if(s!==a)return s.length-a.length||(s<a?-1:1)}return n.length-r.length}import{createHash as we}from"node:crypto";var _=e=>we("sha256").update(JSON.stringify(e)).digest("hex").slice(0,12),ft=e=>_(e),Q=e=>new Date(e).toISOString().replace(/[-:]|\..*/g,"").toLowerCase(),Re=e=>Date.parse(e.replace(/(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)$/,"-$1-$2T$3:$4:$5Z")),gt=({kind:e,cluster:t,time:n,label:r,lacks:o})=>`${o==="tables"?"incomplete-":""}${e}-${t}-${Q(n)}-${r}${o==="blobs"?"-n\
    oblobs":""}`;function ee(e){let[,t,n,r,o,s,a]=/^(incomplete-)?(auto|manual|safety|entry)-([0-9a-f]{12})-(\d{8}t\d{6})-([\w-]+?)(-noblobs)?$/.exec(e)??[];if(!n)return;let l=t?"tables":a?"blobs":void 0;return{kind:n,cluster:r,time:Re(o),label:s,lacks:l}}function St(e,t,n){return`archive-${e.join("_").toLowerCase().replace(/\W/g,"_").slice(0,80)}-${Q(t)}-${n}`}var Oe=e=>/^archive-\w+-(\d{8,10}t\d{6})-[0-9a-f]{12}$/.
    exec(e)?.[1],te=({name:e})=>Oe(e)!==void 0;var ne="cdk8s_restoring_",g=({schema:e,table:t})=>`${e}.${t}`,M=({schema:e,table:t})=>d(e,t);function Et(e){let[t="",n=""]=e.split(".");return{schema:t,table:n}}var Te=e=>e(`SELECT table_schema AS "schema", table_name AS "table", table_type AS type FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`);async function xt(e,t){let[n={}]=await e(`SHOW CREATE TABLE ${M(t)}`);return Object.values(n)[0]??""}var re=(e,t)=>g(e)===g(t),wt=e=>[...new Set(e)].map(t=>t.replace(/[$()*+.?[\\\]^{|}]/g,"\\$&")).join("|")||"(?!)",Rt=e=>[...new Map(e.map(({schema:t,table:n})=>[g({schema:t,table:n}),{schema:t,table:n}])).
    values()];async function Ot(e,t){let n=new Set((await Te(e)).map(g));return t.filter(r=>n.has(g(r)))}var B=e=>({...e,...ee(e.name)??{kind:te(e)?"archive":"other",time:e.started??1/0}});function _e(e){let t=new Set(e.filter(({state:n})=>n!=="IN_PROGRESS").map(({name:n})=>n));return e.filter(({name:n,state:r})=>r!=="IN_PROGRESS"||!t.has(n))}async function oe(e,t){let n=await e("SELECT name, repository, state, started, finished, version, tables, failures FROM sys.snapshots WHERE repository = ANY(?) \
    ORDER BY started DESC NULLS LAST, name DESC",[t]);return _e(n).map(B).sort((r,o)=>o.time-r.time||0)}var Ne=({kind:e})=>e==="auto"||e==="manual",At=({started:e})=>e===null,Pe=({tables:e})=>e.filter(t=>!t.startsWith(`${F}.`)&&!t.includes(`.${ne}`)),ve=e=>e.state==="SUCCESS"&&Pe(e).length>0,It=e=>Ne(e)&&e.lacks!=="tables"&&ve(e);function se(e){let[,t=e,n=""]=/^([^[]+)((?:\['[^']*'\])+)$/.exec(e)??[];return d(t)+n}var k=({path:e,columns:t})=>`${d(...e)} PARTITION (${t.map(n=>`${se(n)} = ?`).join(", ")})`,ae=e=>`[${e.map(t=>`values['${t.replaceAll("'","''")}']`).join(", ")}]`;function kt({path:e},t){let n=new Set(t?.map(r=>JSON.stringify([r.table_schema,r.table_name,r.values])));return({values:r})=>n.has(JSON.stringify([...e,
    r]))}function ie({columns:e},t){return[`(${t.map(({values:r})=>e.map((o,s)=>`${se(o)} ${r[s]===null?"IS NULL":"= ?"}`).join(" AND ")).join(") OR (")})`,t.flatMap(({values:r})=>r.filter(o=>o!==null))]}var Ae=e=>new Date(e).toJSON()?.replace(".000","")??String(e),Ct=({start:e})=>Ae(e);var h=({schema:e,name:t})=>`${e}.${t}`;async function Mt(e){let t=await e(`SELECT table_schema AS "schema", table_name AS name, closed, partitioned_by AS columns FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1, 2`),n=await e('SELECT DISTINCT schema_name AS "schema", table_name AS name FROM sys.shards WHERE "primary" AND num_docs > 0 ORDER BY 1, 2'),r=await e(`SELECT DISTINCT table_schema AS "schema", table_name AS name, partition_ident AS ident FROM sys.allocations
         WHERE "primary" AND node_id IS NULL AND table_schema <> 'blob' ORDER BY 1, 2, 3`),o=new Map;for(let s of r)o.set(h(s),[...o.get(h(s))??[],s.ident??""]);return{tables:t.filter(({schema:s})=>s!=="blob"),blobTables:t.filter(({schema:s})=>s==="blob").map(h),filled:n.filter(({schema:s})=>s!=="blob").map(h),red:o}}var Bt=({red:e},t)=>t.filter(n=>n.closed||e.has(h(n))).map(h);async function Ht(e,{red:t},n){
    let r=await e('SELECT DISTINCT table_schema AS "schema", table_name AS name FROM information_schema.table_partitions WHERE closed ORDER BY 1, 2'),[o,s,a]=[[],[],[]];for(let l of n){let[i,u,{columns:f}]=[h(l),[l.schema,l.name],l];if(!l.closed&&!t.has(i)&&!r.some(c=>h(c)===i)){o.push(d(...u));continue}if(a.push(i),l.closed||!f)continue;let y=await e(`SELECT ${ae(f)} AS "values" FROM information_sche\
    ma.table_partitions
           WHERE table_schema = ? AND table_name = ? AND NOT closed AND NOT partition_ident = ANY(?) ORDER BY partition_ident`,[...u,["",...t.get(i)??[]]]);for(let{values:c}of y)o.push(k({path:u,columns:f})),s.push(...c)}return{contents:o.length>0?{clause:`TABLE ${o.join(", ")}`,args:s}:void 0,lacking:a}}var w=class e{sql;prefix;names;removed=new Set;constructor(t,n,r){this.sql=t,this.prefix=n,this.names=r}static async read(t,n){let r=`cdk8s:${n}:`,o=await t("SELECT name FROM sys.roles WHERE name LIKE ?",[`${r}%`]);return new e(t,r,o.map(s=>s.name.slice(r.length)))}async add(t){(!this.names.includes(t)||this.removed.has(t))&&await this.sql(`CREATE ROLE ${d(this.prefix+t)}`).catch(S(x.roleExists))}async remove(t){
    this.removed.add(t),await this.sql(`DROP ROLE IF EXISTS ${d(this.prefix+t)}`)}};var le="restore-failed",b=({clusterId:e},{snapshot:t,type:n,tables:r,sections:o,partitions:s})=>_([e,t,n,r,o,s.map(({table:a,columns:l})=>[a,l.map(({name:i,value:u})=>[i,u])])]),Jt=(e,t,n)=>Z(e,R.restore,t&&{...t,cluster:e.clusterId},n);async function H(e,t){let{value:n,version:r}=await L(e,R.restore);return{progress:n?.id===t?n:void 0,version:r}}async function Zt(e){let t=e.config.restore?.request;
    if(!t)return!1;let{progress:n}=await H(e,b(e,t));return n?n.blank===!1:await qe(e)==="live"}async function ce(e,t){let n=b(e,t);return(await w.read(e.sql,"restored")).names.includes(n)||(await H(e,n)).progress?.phase==="done"}async function zt(e){let t=e.config.restore?.request;if(t)for(let n of[R.restore,R.recovery]){let r=(await L(e,n)).value?.cluster;if(!(!r||r===e.clusterId))for(let o of["rest\
    ored",le]){let s=await w.read(e.sql,o);s.names.includes(b({...e,clusterId:r},t))&&await s.add(b(e,t))}}}async function Ie(e){let t=e.config.restore?.request;if(!(!t||await ce(e,t)))return(await w.read(e.sql,le)).names.includes(b(e,t))?void 0:t}async function Kt({sql:e}){return(await e("SELECT name FROM sys.snapshot_restore"))[0]?.name}async function Qt(e){let{tables:t,users:n}=await de(e);return!t&&
    !n}async function de(e){let t=await e(`SELECT table_name FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1 LIMIT 1`),n=await e("SELECT name FROM sys.users WHERE name NOT IN ('crate', 'system') ORDER BY 1 LIMIT 1");return{tables:t.length>0,users:n.length>0}}async function Le(e,t){let{tables:n,users:r}=await de(e.sql),{value:o}=await L(e,R.restore);return o?.id===t?o.blank??!1:!n&&(!r||o?.blank===
    !0&&o.phase!=="done")}async function qe(e){let t=await Ie(e);if(t)return await Le(e,b(e,t))?"blank":"live"}async function en(e){let t=e.config.restore?.request;if(!(!t||await ce(e,t)))return(await H(e,b(e,t))).progress?.snapshot??t.snapshot}async function tn(e){let t=e.config.restore?.request;t&&await(await w.read(e.sql,"restored")).add(b(e,t))}function N({type:e,options:t}){let n=t.bucket??t.container??t.location;return typeof n=="object"?{type:e,secret:n.name}:{type:e,place:n}}var P=(e,t)=>new T({code:"store-unusable",store:N(e),detail:t});async function ke({kube:e,sql:t},n){let r={};for(let[o,s]of Object.entries(n.options))r[o]=typeof s=="string"?s:(await e.secret(s)).trim();return n.type==="s3"&&r.region&&(r.endpoint??=`s3.${r.region}\
    .amazonaws.com`,await K(t,"6.3")&&delete r.region),r}var me=async e=>(await e("SELECT name FROM sys.repositories ORDER BY 1")).map(({name:t})=>t),W=(e,t)=>e(`DROP REPOSITORY ${d(t)}`).catch(S(x.repositoryUnknown)).catch(n=>{throw E(n).includes("currently used")?new J({code:"repository-in-use",repository:t,detail:E(n)}):n});async function pe(e,t,n=[]){for(let r of await me(e))r.startsWith(v[t])&&!n.
    includes(r)&&await W(e,r)}var C=class e{session;options;store;known;constructor(t,n,r,o){[this.session,this.store,this.options,this.known]=[t,n,r,new Set(o)]}static async of(t,n){return new e(t,n,await ke(t,n),await me(t.sql))}nameOf(t,n,r=t==="backup"){return v[t]+_([this.session.clusterId,this.store.type,this.optionsOf(n,r)])}async open(t,n,r=t==="backup"){let{sql:o}=this.session,[s,a]=[this.nameOf(
    t,n,r),this.optionsOf(n,r)];if(this.known.has(s))return s;let l=Object.keys(a).map(i=>`${d(i)} = ?`);try{await o(`CREATE REPOSITORY ${d(s)} TYPE ${this.store.type} WITH (${l.join(", ")})`,Object.values(a))}catch(i){if(G(i,x.repositoryExists))return s;if(!(i instanceof O||A(i)))throw i;if(await W(o,s),!r&&this.store.type==="fs"&&E(i).includes("NoSuchFileException"))return;throw P(this.store,E(i))}return this.
    known.add(s),s}async close(t){await W(this.session.sql,t),this.known.delete(t)}optionsOf(t,n){let r={...this.options},o=this.store.type==="fs"?"location":"base_path";return t&&(r[o]=[String(r[o]??"").replace(/\/+$/,""),t].filter(Boolean).join("/")),!n&&this.store.type!=="gcs"&&(r.readonly=!0),r}};var Ce=({sqlWithin:e},t)=>(n,r)=>e(U)(n,r).catch(o=>{throw A(o)?new T({code:"store-slow",store:N(t),detail:E(o)}):o instanceof O?P(t,o.message):o}),ue=(e,t,n)=>oe(Ce(e,t),n);async function gn({sql:e},t){let[n]=await e("SELECT stmt FROM sys.jobs WHERE stmt LIKE ? AND username = current_user ORDER BY started",[`${t}%`]);return n?.stmt}var ye="_clusters",fe=e=>`cluster-${e}`,$e=({sql:e},t)=>e(`RESTORE SNAPSHOT ${d(t,"cdk8s-probe")} UDFS`).then(()=>{},n=>{if(!(n instanceof O))throw n;return n.message.includes("snapshot does not exist")?void 0:n.message});async function ge(e,t,n,r){let o=t.known.has(t.nameOf(n,r)),s=await t.open(n,r),a=s&&await $e(e,s);if(!s||!a)return s;if(o)return await t.close(s),ge(e,t,n,r);let l=N(t.store);throw new T(
    {code:r===ye?"list-unreadable":"store-unusable",store:l,detail:a})}var De=e=>({...B({name:`the folder ${fe(e)}`,repository:"",state:"FAILED",started:null,finished:null,version:null,tables:[],failures:null}),kind:"auto",cluster:e});async function Fe(e,t,n){let r=new Map,o=new Set,s=()=>ue(e,t.store,[...r.values()]),a=async m=>{let p=await ge(e,t,n,m);p&&r.set(m,p)};await a(""),await a(ye);let l=r.size>
    0?await s():[],i=new Set(l.flatMap(({kind:m,cluster:p})=>m==="entry"?p:[]));for(let m of i)await a(fe(m)).catch(p=>{if(!(p instanceof X&&p.reason.code==="store-unusable"))throw p;o.add(m)});await pe(e.sql,n,[...r.values()]);let[u,f]=r.size>0?[await s(),await s()]:[[],[]],y=({repository:m,name:p})=>`${m}.${p}`,c=new Set(f.map(y));if(u.some(m=>!c.has(y(m)))||f.some(({kind:m,cluster:p})=>m==="entry"&&
    !i.has(p)))throw P(t.store,"its list of snapshots keeps changing");return[...[...o].map(De),...f]}var Rn=async(e,t,n)=>Fe(e,await C.of(e,t),n);var Me=4e3;function Y(e){let n=(e.replace(/./g,o=>parseInt(o,32).toString(2).padStart(5,"0")).match(/.{8}/g)??[]).map(o=>parseInt(o,2)),r=()=>{let o=n.shift()??0;return o<128?o:o-128+128*r()};return Array.from({length:r()},()=>{let o=r();return o===0?null:Buffer.from(n.splice(0,o-1)).toString()})}var Se=e=>JSON.stringify([g(e),e.values]),Be=(e,t)=>e.partition?Se({...e,values:e.partition.values})===
    Se(t):re(e,t),vn=({partition:e,...t})=>g(t)+(e?` (${e.columns.map((n,r)=>`${n}=${e.values[r]}`).join(", ")})`:""),An=({schema:e,table:t,partition:n})=>n?[k({path:[e,t],columns:n.columns}),n.values]:[M({schema:e,table:t}),[]],In=({partition:e})=>e?ie({path:[],columns:e.columns},[{values:e.values}]):["true",[]];async function Ln(e){return(await e('SELECT table_schema AS "schema", table_name AS "tabl\
    e", partition_ident AS ident FROM information_schema.table_partitions ORDER BY 1, 2, 3')).map(({schema:n,table:r,ident:o})=>({schema:n,table:r,values:Y(o)}))}async function qn(e,t){let n=await e('SELECT name, repository, include_global_state AS "global", table_partitions AS "partitions" FROM sys.snapshots WHERE name = ANY(?) ORDER BY 1, 2',[t.map(({name:r})=>r)]);return({name:r,repository:o})=>{let{
    global:s=null,partitions:a}=n.find(l=>l.name===r&&l.repository===o)??{};if(s===null)throw new Error(`The details of the snapshot ${r} cannot be read.`);return{global:s,partitions:(a??[]).map(l=>({schema:l.table_schema,table:l.table_name,values:l.values}))}}}async function He(e,{schema:t,table:n}){let[r]=await e("SELECT partitioned_by AS columns FROM information_schema.tables WHERE table_schema = ?\
     AND table_name = ?",[t,n]);return r&&(r.columns??[])}async function We(e,t,n){let r=await He(e,t);if(r&&r.toSorted().join()!==n.toSorted().join())throw new I({code:"restore-columns",table:g(t),columns:r});return r}async function kn(e,t,n){let r=n.map(a=>a.name),o=await We(e,t,r)??r,s=[[]];for(let a of o){let{value:l}=n.find(y=>y.name===a),[i]=await e("SELECT data_type AS type FROM information_sch\
    ema.columns WHERE table_schema = ? AND table_name = ? AND column_name = ?",[t.schema,t.table,a]),u=i?[i.type.replace(/^char.*/,"text")]:["text","timestamptz","boolean","double"],f=new Set;for(let y of u){let[c]=await e(`SELECT (SELECT ?::TEXT::${y})::TEXT AS text`,[l]).catch(S(Me));f.add(c?.text??l)}s=s.flatMap(y=>[...f].map(c=>[...y,c]))}return s.map(a=>({schema:t.schema,table:t.table,partition:{
    columns:o,values:a}}))}var Cn=(e,t)=>e.find(n=>t.some(r=>Be(n,r)));async function Ye(e){return(await e(`SELECT table_schema AS "schema", table_name AS "table", partition_ident AS ident, shard_id AS id, current_state AS state, explanation
         FROM sys.allocations WHERE "primary" ORDER BY 1, 2, 3, 4`)).map(({ident:n,...r})=>({...r,values:Y(n??"")}))}var je=({state:e})=>e==="STARTED"||e==="RELOCATING",he=({state:e,explanation:t})=>e==="INITIALIZING"||D.test(t??""),Ve=12e4,Ge=e=>g(e).replace(/\.cdk8s_restoring_[0-9a-f]+_(?=.)/,"."),Ue="array_to_string(decisions[1]['explanations'], ' ')",Xe=e=>e.match(/(?<=^Caused by: ).*/gm)?.at(-1)??
    e.replace(/shard has failed to be restored.*?Details: \S+/s,"").trim();async function Je(e,{schema:t,table:n,explanation:r}){let[o]=await e(`SELECT ${Ue} AS why FROM sys.allocations
         WHERE table_schema = ? AND table_name = ? AND "primary" AND current_state = 'UNASSIGNED' ORDER BY shard_id LIMIT 1`,[t,n]);return Xe(o?.why??"")||(r??"")}var be=class{moved={started:-1,at:0};idleLooks=0;async look(t,n,r){let o=await t(`SELECT shards['table_schema'] AS schemas, shards['table_name'] AS "tables" FROM sys.snapshot_restore`),a=(await Ye(t)).filter(n),l=o.some(({schemas:c,tables:j})=>j.
    some((m,p)=>a.some(V=>V.table===m&&V.schema===c[p]))),i=a.filter(c=>!je(c)),u=a.length-i.length;(i.some(c=>c.state==="INITIALIZING"||/throttled/.test(c.explanation??""))||u!==this.moved.started)&&(this.moved={started:u,at:r}),this.idleLooks=i.length===0||i.some(he)?0:this.idleLooks+1;let y=!l&&this.idleLooks>2;if(i[0]&&(y||r-this.moved.at>Ve)){let c=i.some(he)?"it has not begun to read them in two\
     minutes, as happens when a file snap-*.dat is missing from the store":await Je(t,i[0]);throw new I({code:"restore-incomplete",tables:[...new Set(i.map(Ge))],detail:c})}return{started:u,total:a.length,whole:!l&&i.length===0}}};export{$ as a,z as b,Ze as c,et as d,tt as e,nt as f,K as g,rt as h,xe as i,ot as j,st as k,w as l,se as m,k as n,ae as o,kt as p,ie as q,Ae as r,Ct as s,it as t,F as u,lt as v,ct as w,dt as x,mt as y,pt as z,_ as A,ft as B,gt as C,ee as D,St as E,ne as F,g as G,M as H,Et as I,Te as J,xt as K,re as L,wt as M,Rt as N,Ot as O,_e as P,Ne as Q,At as R,Pe as S,ve as T,It as U,h as V,Mt as W,Bt as X,Ht as Y,
    N as Z,P as _,me as $,W as aa,pe as ba,C as ca,Ce as da,ue as ea,gn as fa,le as ga,b as ha,Jt as ia,H as ja,Zt as ka,ce as la,zt as ma,Kt as na,Qt as oa,Le as pa,qe as qa,en as ra,tn as sa,ye as ta,fe as ua,Fe as va,Rn as wa,Y as xa,Se as ya,Be as za,vn as Aa,An as Ba,In as Ca,Ln as Da,qn as Ea,He as Fa,kn as Ga,Cn as Ha,Ye as Ia,je as Ja,Ve as Ka,Ue as La,Xe as Ma,be as Na};
  chunk-YDVAGADL.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as u}from"./chunk-DSOPEYAG.mjs";import{request as p}from"node:http";import{text as m}from"node:stream/consumers";function a(e,t){let o=e.protocol==="https:"?u("node:https").request(e,t):p(e,t);return o.on("timeout",()=>o.destroy(new Error(`no answer within ${t.timeout/1e3} s`)))}function q(e,t,o){return new Promise((s,r)=>{a(e,t).on("response",n=>{m(n).then(i=>s({status:n.statusCode??0,body:i}),r)}).on("error",r).end(o&&Buffer.from(
    o))})}export{q as a};
  chunk-YRJDM6EK.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{g as st,i as ct,k as N,l as ut,m as mt}from"./chunk-ZSZWRPWF.mjs";import{a as at}from"./chunk-QUOV3QAL.mjs";import{A as b,g as B,t as y,u as R,y as W,z as v}from"./chunk-V2C5PVFN.mjs";import{A as _,B as T,C as S,p as M,q as et,r as nt,x as rt,z as it}from"./chunk-L62VBMC5.mjs";import{d as $,e as x,g as w,i as q,k as ot}from"./chunk-DSOPEYAG.mjs";var h=`${R}.ledger`,G=["series","step","attempt","checksum","state","place","ticket","expects","writes","snapshot","saved"],lt=`SELECT *, now()::BIGINT - ended::BIGINT AS age FROM ${h}`,A=({series:t,step:e,attempt:n})=>`${t}/${e}/${n}`;async function dt(t){await t(`CREATE TABLE IF NOT EXISTS ${h} (id TEXT PRIMARY KEY, series TEXT, step INT, attempt INT, checksum TEXT,
         state TEXT, place TEXT, ticket TEXT, expects TEXT, writes TEXT, answer TEXT, row_count BIGINT, error TEXT,
         started TIMESTAMPTZ DEFAULT now(), ended TIMESTAMPTZ) CLUSTERED INTO 1 SHARDS`);let[e]=await t("SELECT 1 FROM information_schema.columns WHERE table_schema = ? AND table_name = 'ledger' AND column_name = 'saved'",[R]);e||await t(`ALTER TABLE ${h} ADD COLUMN snapshot TEXT, ADD COLUMN saved TEXT[]`)}var Ft=q($.relationUnknown,$.schemaUnknown);function X(t,e){return t(`REFRESH TABLE ${h}`).then(
    ()=>t(`${lt} WHERE series LIKE ? ORDER BY attempt, id`,[e])).catch(Ft)}var O=async(t,e)=>(await t(`${lt} WHERE id = ?`,[A(e)]))[0]??e;async function D(t,e){return(await t(`INSERT INTO ${h} (id, ${G.join(", ")}) VALUES (?${", ?".repeat(G.length)}) ON CONFLICT DO NOTHING RETURNING id`,[A(e),...G.map(r=>e[r]??null)])).length>0}var ft=(t,e,{state:n,row_count:r,error:o})=>t(`UPDATE ${h} SET state = ?, \
    row_count = ?, error = ?, answer = NULL, ended = now() WHERE id = ?`,[n,r??null,o??null,A(e)]),L=(t,e)=>t(`DELETE FROM ${h} WHERE id = ?`,[A(e)]);var pt="dropped";async function Et(t,e){return(await t(`SELECT specific_name FROM information_schema.routines WHERE routine_schema = ? AND routine_name = ?
         GROUP BY 1 HAVING count(*) > 1 ORDER BY 1`,e)).length>0}async function wt(t,{place:e},n){let{path:r,replaces:o}=n.defines;if(!(!o||!await Et(t,r)))return await t(`DROP FUNCTION IF EXISTS ${n.sql.slice(o[0],o[1])}`).catch(i=>{throw i instanceof x?new S({code:"function-kept",place:e,detail:i.message}):i}),pt}async function yt(t,e,{defines:n}){if(!(!n||e.expects===pt||!await Et(t,n.path)))return n.
    replaces?{state:"void"}:{state:"failed",error:"the function exists, and keeps its old body. Write CREATE OR REPLACE FUNCTION"}}var gt=({ticket:t})=>`${ot} ${t} */`,Ht=10;async function H({sqlWithin:t},e,n,r){await t(Ht)(`UPDATE ${h} SET answer = $2, ended = now() WHERE id = $1`,[A(n)],{...e,stmt:`${gt(n)} ${r}`}).catch(o=>M.info(`No answer yet to the statement at ${n.place}: ${et(o)}`))}var C=({expects:t})=>t==="true",Ut=/^(password authentication failed|No valid auth\.host_based)/,Bt=1e3;function j(t){try{return JSON.parse(
    t)}catch{return t.startsWith('{"error"')?{error:{message:t}}:void 0}}var F=(t,e)=>({state:C(t)?"void":"failed",error:e.slice(0,Bt)}),Q=({answer:t})=>Buffer.from(t??"","base64").toString();function Wt(t){return t?/^\[\[(false|null)]]$/.test(JSON.stringify(t))?JSON.stringify(t):t.length===1?"a row that is not one boolean":`${t.length} rows`:"many rows"}function St(t){let e=Q(t);if(Ut.test(e))return{
    state:"void",error:e.trim()};let{error:n,rows:r,rowcount:o}=j(e)??{};if(n)return F(t,n.message);if(C(t)&&e!=="")return JSON.stringify(r)==="[[true]]"?{state:"done",row_count:1}:F(t,`it returned ${Wt(r)}`);if(o!==void 0)return Number(t.expects)>0&&o!==Number(t.expects)?{...F(t,`it wrote ${o} of its ${t.expects} rows`),row_count:o}:{state:"done",row_count:o}}var ht=(t,e,n)=>t(`${e} WHERE username = \
    ? AND stmt LIKE ?`,[y,`${gt(n)}%`]);async function P(t,e){if(!e.answer&&(await ht(t,"SELECT id FROM sys.jobs",e)).length>0)throw new _({code:"statement-running",place:e.place})}async function Tt(t,e){let n=St(await O(t,e));if(n)return n;await P(t,e);let[r]=await ht(t,"SELECT error FROM sys.jobs_log",e),o=St(await O(t,e));return o||(r?.error?F(e,r.error):C(e)?{state:"void"}:r&&!e.expects?{state:"do\
    ne"}:void 0)}async function Y(t){return(await t(`SELECT [table_schema, table_name] AS path FROM information_schema.tables WHERE table_type = 'BASE TABLE'
         AND table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', ?) ORDER BY table_schema, table_name`,[R])).map(({path:n})=>n)}var U=(t,e)=>t(`REFRESH TABLE ${e}`).catch(n=>{if(!(n instanceof x&&String(n.code).startsWith("4")))throw n});async function J(t,e){return(await t("SELECT 1 FROM information_schema.tables WHERE table_schema = ? AND table_name = ? AND table_type != 'VIEW'",e)).length>
    0}async function Rt(t,{place:e},{takes:n}){if(n&&await J(t,n))throw new T({code:"name-of-table",place:e,table:n.join(".")})}async function bt(t,{series:e,step:n,checksum:r},{risks:o,spares:i}){let{sql:a,config:c}=t;if(!o||!c.backup)return{};let m=(await Y(a)).filter(s=>s[0]!=="blob"&&o.some(f=>f.every((E,p)=>E===s[p]))),l=`${e}-${n}-${r.slice(0,4)}`.toLowerCase().replaceAll(".","_");if(m.length===
    0)return{};let u=await mt(t,l,m,{partly:i}).catch(s=>{if(!(i&&s instanceof it&&s.reason.code==="tables-unreadable"))throw s}),d=s=>/^[a-z_][a-z\d_]*$/.test(s)?s:w(s);return u?{snapshot:u,saved:m.slice(0,rt).map(s=>s.map(d).join("."))}:{}}var Gt=/^(text|boolean|smallint|integer|bigint|ip|uuid|timestamp .*)$/;async function Xt(t,e,n,r){let o=(s,f)=>t(`SELECT ${s} FROM information_schema.${f} WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position`,n),i=(await o("column_name AS name","key_column_usage")).map(({name:s})=>s);if(i.every(s=>s==="_id"))return`(${e}) AS q`;let a=await o("column_name AS name, data_type AS type",
    "columns"),c=r??a.map(({name:s})=>s).filter(s=>!s.includes("[")),m=a.filter(({name:s,type:f})=>i.includes(s)&&c.includes(s)&&Gt.test(f));if(m.length===0)return;let l=c.slice(0,Math.max(...m.map(({name:s})=>c.indexOf(s)))+1),u=m.map(({name:s,type:f})=>`try_cast(${w(s)} AS ${f}) AS ${w(s)}`),d=m.map(({name:s})=>`k.${w(s)} = t.${w(s)}`);return`(SELECT DISTINCT ${u.join(", ")} FROM (${e}) AS q (${l.map(
    s=>w(s)).join(", ")})) AS k
        LEFT JOIN ${w(...n)} AS t ON ${d.join(" AND ")} WHERE t.${w(m[0].name)} IS NULL`}async function k(t,e){let{spans:n,kind:r,columns:o}=e.source,[i,a]=[e.sql.slice(n[0],n[1]),e.sql.slice(n[2],n[3])],c=r==="keep"?await Xt(t,i,e.writes,o):r==="update"?`${i} ${a}`:`(${i}) AS q`;return c?V(t,`SELECT count(*) FROM ${c}`):void 0}async function V(t,e){let[n]=await t(`EXPLAIN (COSTS FALSE) ${e}`).catch(i=>{
    if(i instanceof x)return[];throw i});if(!n)return;let r=String(Object.values(n)[0]),o=i=>i.replaceAll('"',"");return{query:e,plan:r,tables:(await Y(t)).filter(i=>o(r).includes(o(`[${i.join(".")} |`)))}}async function jt(t,e){return e.source?(await k(t,e))?.tables??[]:e.expects===!0?(await V(t,e.sql))?.tables??[]:[]}async function Ot(t,{place:e},n){let{expects:r,writes:o}=n;if(!o&&r!==!0)return;let i=await t(`SELECT DISTINCT table_schema || '.' || table_name AS name FROM sys.allocations
         WHERE "primary" AND current_state NOT IN ('STARTED', 'RELOCATING') ORDER BY 1`);if(i.length===0)return;let a=[o,...await jt(t,n)].map(m=>m?.join(".")),c=i.map(({name:m})=>m).filter(m=>a.includes(m));if(c.length>0)throw new S({code:"rows-unreachable",place:e,tables:c})}async function xt({sql:t,config:e},{writes:n}){let r=n?.join(".");r&&e.lifecycle?.some(o=>nt(o)===r)&&await st(t,r)}async function At(t,e){let{counted:n,written:r,before:o,after:i,readsItself:a,isSimple:c,drifts:m}=t,l=n-r,u=a?r:0,d=i.most-o.least-u;if(d===0&&!m)return!0;if(d<0||d>0&&m)return!1;let s=await e();if(s===void 0)return!1;let f=s>=n||a&&s===l;if(m)return f;if(!c)return l>d&&f;let E=i.rows-o.rows,[p,g]=[i.least-o.most-u-E,d-E];return l>g?f||a&&s>=l:p<=0&&f&&s<=n}var Qt=6e5,Yt=/\[(sys|information_schema|pg_catalog)\.|ForeignCollect\[|\brandom\(/,Jt=/\b(now|curdate|age)\(|\bcurrent_(time|date)/i,Vt=/CircuitBreaking|EOFException|executionContexts|ClassCast|NullPointer|OutOfBounds|IllegalState|AssertionError|Unsupported/;async function Lt(t,{tables:e}){if(e.length===0)return{least:0,most:0,rows:0};let n=async()=>(await t(`SELECT coalesce(sum(seq_no_stats['max\
    _seq_no'] + 1), 0) AS writes, coalesce(sum(num_docs), 0) AS docs
             FROM sys.shards WHERE "primary" AND schema_name || '.' || table_name = ANY(?)`,[e.map(a=>a.join("."))]))[0],{writes:r}=await n();for(let a of e)await U(t,w(...a));let{writes:o,docs:i}=await n();return{least:r,most:o,rows:i}}function K({series:t,step:e,attempt:n,checksum:r,place:o},i){let a=i==="count"?t.replace(/^(schedule\..+)\.\w+$/,"$1"):t,c=`${i}-${a}-${e}`.toLowerCase();return{series:`${i}\
    .${a}`,step:e,attempt:n,checksum:r,place:o,state:"started",ticket:c}}async function $t(t,e,n,r){let{sql:o}=t,i=await O(o,n);if(!i.answer||i.checksum!==n.checksum||(i.age??0)>Qt){let l=await e();i!==n&&await L(o,n);let u={plan:b(r.plan),activity:await Lt(o,r)};await D(o,{...n,expects:JSON.stringify(u)}),await H(t,l,n,r.query),await P(o,await O(o,n)),i=await O(o,n)}let a=Q(i),{rows:c,error:m}=j(a)??
    {};if(c||Vt.test(a))return{...JSON.parse(i.expects),rows:c?.[0]?.[0]};throw await L(o,n),new S({code:"count-failed",place:n.place,detail:(m?.message??a)||"no answer"})}async function _t(t,e,n,r){if(r.source?.kind==="create"&&await J(t.sql,r.writes))return;let o=await k(t.sql,r);return JSON.stringify(o?await $t(t,e,K(n,"count"),o):{})}var z=({expects:t})=>t?.startsWith("{")===!0,Z=(t,e,n)=>L(t,K(e,
    n));async function Nt(t,e,n,r,o){let{sql:i}=t,{rows:a,plan:c,activity:m}=JSON.parse(n.expects),l={state:"done",row_count:r};if(a===void 0)return{...l,error:"its rows could not be counted"};if(r>=a)return l;let u=`it wrote ${r} of its ${a} rows`,d=o?.source&&await k(i,o);if(!d)return{...l,state:"failed",error:u};let s=d.tables.some(p=>w(...p)===n.writes),f={counted:a,written:r,before:m,after:await Lt(
    i,d),readsItself:s,isSimple:d.tables.length===1&&!/Join|MultiPhase/.test(d.plan)&&s===(o.source.kind==="update"),drifts:c!==b(d.plan)||Jt.test(d.plan)},E=async()=>(await $t(t,e,K(n,"recount"),d)).rows;return!Yt.test(d.plan)&&await At(f,E)?{...l,state:"failed",error:u}:{...l,error:`${u}, which may have changed while it ran`}}import{randomBytes as Kt}from"node:crypto";async function Ct({sql:t}){let e={user:y,password:Kt(24).toString("hex")};await t(`CREATE USER ${y}`).catch(q($.roleExists)),await t(`REVOKE AL FROM ${y}`),await t(`DENY DQL, DML, DDL ON SCHEMA ${R} TO ${y}`),await t(`DENY DML ON SCHEMA sys TO ${y}`),await t(`GRANT DQL, DML, DDL TO ${y}`),await B(t,"5.9")||await t(`ALTER USER ${y} SET (statement_timeout = '0')`),await B(t,"6.0")||await t(`ALTER US\
    ER ${y} SET (insert_select_fail_fast = true)`),await t(`ALTER USER ${y} SET (password = ?)`,[e.password]);let[n]=await t("SELECT ?::TEXT AS answer",[],{...e,stmt:"SELECT current_user"}),r=Buffer.from(n?.answer??"","base64").toString();if(!r.includes(`[["${y}"]]`))throw new S({code:"sql-login-refused",detail:r.trim()});return e}var zt=2e4;function kt(t,e,n,r,o){let{line:i,expects:a,writes:c}=r;return{statement:r,entry:{series:t,step:e,attempt:(o?.attempt??0)+1,checksum:ct(r),state:"started",place:`${n}:${i}`,expects:a?.toString(),writes:c&&w(...c)}}}var It=({state:t})=>t==="started";async function Pt(t,e,n,r){let{sql:o}=t,i=await Tt(o,r);i||e.unknown(r);let a=i??{state:"failed",error:"its outcome is unknown"};r.writes&&await U(
    o,r.writes);let c=e.statements.find(u=>N(u,r.checksum));if(c&&a.state==="done"&&(a=await yt(o,r,c)??a),z(r)&&(a.state==="done"&&(a=await Nt(t,n,r,a.row_count??0,c)),await Z(o,r,"recount")),await ft(o,r,a),M.info(`The statement at ${r.place} is ${a.state}, with a row count of ${a.row_count??"none"}.`),a.state!=="void"||!a.error)return{...r,...a};let[{place:m},l]=[r,a.error];throw C(r)?new T({code:"\
    assertion-failed",place:m,detail:l}):new S({code:"sql-login-refused",detail:l})}async function Zt(t,e,n,{entry:r,statement:o}){if(!o)return r;if(o.defines)return{...r,expects:await wt(t.sql,r,o)};await Rt(t.sql,r,o),await Ot(t.sql,r,o),await xt(t,o);let i=o.source?await _t(t,n,r,o):r.expects;return{...r,expects:i,...e.work==="migration"&&await bt(t,r,o)}}async function te(t,e,n){let{sql:r,clock:o,
    clusterId:i}=t,a=o.now()+zt,c,m=()=>c??=Ct(t).then(u=>dt(r).then(()=>u)),l=[];for(let u of await X(r,e.series))l.push(It(u)?await Pt(t,e,m,u):u);for(let u;u=await e.next(l);){if(c&&o.now()>a)throw new _({code:"statement-next",place:u.entry.place});let d=await m(),{series:s,step:f}=u.entry,E=`${s}-${f}-${b([i,u.entry,o.now()])}`.toLowerCase(),p={...await Zt(t,e,m,u),ticket:E};if(z(p)&&await Z(r,p,"\
    count"),await n(),!await D(r,p))throw new _({code:"turn-taken",by:e.work});u.statement&&await H(t,d,p,u.statement.sql);let g=l.findLast(I=>I.series===s&&I.step===f);g?.state==="void"&&await L(r,g),l.push(u.statement?await Pt(t,e,m,p):p)}return l}var nn=t=>t.flatMap(({state:e,place:n,error:r})=>e==="done"&&r?[{code:"rows-unconfirmed",place:n,detail:r}]:[]);async function rn(t,e){let n=await X(t.sql,
    e.series),r=n.find(It);if(r)await P(t.sql,r);else if(n.length>0&&!await e.next(n))return n;return at(t,e.work,o=>te(t,e,o))}var ln="V%",tt="V0",dn=t=>({series:tt,step:0,attempt:1,checksum:t,state:"done",place:"migrations.baseline"}),Mt=({resolve:t=[]},e)=>t.find(n=>n.id===e)?.as,qt=t=>t.filter(({state:e})=>e==="done").map(({series:e,checksum:n})=>e===tt?n:e.slice(1)).reduce((e,n)=>v(e,n)<0?n:e,"0");function vt(t,e,n,r){let{name:o,statements:i}=e,a=`V${e.version}`,c=ut(i),[m,[l]]=[n.get(0),c];if(m&&c.includes(m.checksum))
    return;let u=[...n.values()].find(({state:p})=>p==="failed"),d=Mt(t,u?.ticket);if(u&&d==="done")return{entry:{...u,attempt:u.attempt+1,state:"done",error:null}};let s=[...n.values()].some(p=>p.state==="done"&&!N(i[p.step-1],p.checksum)),f=i.findIndex((p,g)=>n.get(g+1)?.state!=="done");if(s||f>=0&&v(e.version,r)<0){let p=W(e.version,l);if(c.some(I=>Mt(t,W(e.version,I))==="done"))return{entry:{series:a,
    step:0,attempt:(m?.attempt??0)+1,checksum:l,state:"done",place:o}};let g={file:o,id:p};throw new T(s?{code:"migration-changed",...g}:{code:"migration-out-of-order",...g,version:r})}if(f<0)return;let E=n.get(f+1);if(E?.state==="failed"&&N(i[f],E.checksum)&&d!=="retry")throw new T({code:"statement-failed",place:E.place,id:E.ticket,detail:E.error??""});return kt(a,f+1,o,i[f],E)}function Dt({files:t},e){
    let n=new Map;for(let o of e)n.set(o.series,(n.get(o.series)??new Map).set(o.step,o));let r=n.get(tt)?.get(0)?.checksum??"0";return t.filter(({version:o})=>v(o,r)>0).map(o=>[o,n.get(`V${o.version}`)??new Map])}function fn(t,e){let n=qt(e);for(let[r,o]of Dt(t,e)){let i=vt(t,r,o,n);if(i)return i}}function pn(t,e){let n=qt(e),[r,o]=Dt(t,e).find(([a,c])=>{try{return vt(t,a,c,n)}catch{return!0}})??[];if(!r||
    !o)return{version:n};let i=[...o.values()].filter(({step:a,state:c})=>a>0&&(c==="done"||c==="started")).sort((a,c)=>a.step-c.step).map(({checksum:a})=>a);return{version:n,stop:{version:r.version,statements:i.length,checksum:b(i)}}}export{h as a,A as b,X as c,Y as d,Ct as e,kt as f,nn as g,rn as h,ln as i,dn as j,Mt as k,qt as l,fn as m,pn as n};
  chunk-ZSZWRPWF.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as q,c as N,i as M,l as B}from"./chunk-QUOV3QAL.mjs";import{A as k,V as T,W as E,Y as I,l as h,n as R,o as _}from"./chunk-V2C5PVFN.mjs";import{C as S,J as D,L as P,p as $,r as y,s as w}from"./chunk-L62VBMC5.mjs";import{d as b,g as L,i as C}from"./chunk-DSOPEYAG.mjs";var x="rule",j=e=>encodeURIComponent(y(e)),H=({column:e,period:t,timeColumn:n})=>encodeURIComponent([e,t,n].filter(Boolean).join(" ")),O=(e,t)=>t.split(":")[0]===j(e);async function U({sql:e,config:t}){let n=await h.read(e,x);for(let o of n.names)t.lifecycle?.some(i=>!i.dryRun&&O(i,o))||await n.remove(o)}async function ge({sql:e},t){if((await h.read(e,x)).names.some(n=>O(t,n)))throw new S({code:"r\
    ule-table-gone",table:y(t)})}async function te(e,t){let n=await e(`SELECT partition_ident AS ident, path FROM sys.shards WHERE schema_name = ? AND table_name = ? AND id = 0
         AND "primary" AND routing_state IN ('STARTED', 'RELOCATING') ORDER BY 1`,t);return new Map(n.flatMap(o=>o.path?[[o.ident,o.path.split("/").at(-2)]]:[]))}function ne(e,t){let[,n,o,i,l]=t.split(":"),{afterHours:r,archive:m}=w(e);return n===H(e)&&r>=Number(o)&&(m||i==="drop")?l:void 0}async function ye({sql:e,config:t},n,o,i){let l=await h.read(e,x),r=l.names.filter(a=>O(n,a)),m=t.backup&&w(n),s=j(
    n);if(m){let a=await te(e,o.path),u=o.aged.filter(({wanted:c})=>c.drop).map(({ident:c})=>a.get(c)),f=r.map(c=>ne(n,c)).find(c=>[...a.values()].includes(c));if(!f&&!(i&&o.closed===0&&u.every(c=>i.has(c))))return r.length===0&&await l.add(s),!1;let p=f&&!u.includes(f)?f:a.get(o.newest??"")??f;s=[s,H(n),m.afterHours,m.archive?"archive":"drop",p].join(":")}await l.add(s);for(let a of r)a!==s&&await l.
    remove(a);return!0}var F="cdk8s_archiving",v=`"routing.allocation.exclude.${F}"`,Y=`FROM information_schema.table_partitions WHERE '${F}' = ANY(object_keys(settings['routing']['allocation']['exclude']))`,W="cloud.crate.io/lifecycle-blocks",G=C(b.partitionUnknown,b.relationUnknown,b.schemaUnknown);async function oe(e){let{value:t}=await P(e,W);if(t){for(let n of Object.values(t))for(let o of n.partitions)await e.sql(
    `ALTER TABLE ${R(n)} SET (${v} = '')`,o).catch(G);await D(e,W,null)}}async function ie(e){return await oe(e),(await e.sql(`SELECT DISTINCT table_schema || '.' || table_name AS name ${Y} ORDER BY 1`)).map(({name:n})=>n).filter(n=>!N(n))}async function Oe(e,t,n){for(let{values:o}of n.filter(({blocked:i})=>!i))await e(`ALTER TABLE ${R(t)} SET ("blocks.write" = true, ${v} = '')`,o)}async function ae(e,t,n=[]){
    let[o,i]=[t.split("."),"table_schema = ? AND table_name = ?"],[l]=await e(`SELECT partitioned_by AS columns FROM information_schema.tables WHERE ${i}`,o),r=l?.columns;if(!r)return[];let s=(await e(`SELECT partition_ident AS ident, ${_(r)} AS "values" ${Y} AND ${i} ORDER BY 1`,o)).filter(({ident:a})=>!n.some(u=>u.ident===a));for(let{values:a}of s)await e(`ALTER TABLE ${R({path:o,columns:r})} RESET \
    ("blocks.write", ${v})`,a).catch(G);return s.length>0&&$.info(`Lifted the write block of ${s.length} partition(s) of ${t}.`),s.map(({ident:a})=>a)}async function ve(e){await U(e),await M(e);let t=(e.config.lifecycle??[]).filter(o=>w(o)?.archive).map(y),n=(await ie(e)).filter(o=>!t.includes(o));n.length!==0&&await q(e,"lifecycle",async()=>{for(let o of n)await ae(e.sql,o)})}var K=/[ \r\n\t]+|--[^\r\n]*|\/\*|[eE]?'|\$(?:[a-zA-Z_][\w@]*)?\$|\w[\w@]*|[^]/uy;function re(e,t){for(let n=t;n<e.length;n++)if(e[n]==="\\")for(;e[n]==="\\";)n++;else if(e[n]==="'"&&e[++n]!=="'")return n;return-1}function se(e,t,n){if(/^e'$/i.test(t))return re(e,n);let o=t==="/*"?"*/":t,i=e.indexOf(o,n);for(;i>=0&&o.length===1&&e[i+1]===o;)i=e.indexOf(o,i+2);return i<0?i:i+o.length}function le(e){
    return/^[ \r\n\t]/.test(e)?"space":/^(--|\/\*)/.test(e)?"comment":/'$|^\$./.test(e)?"string":/^["`]/.test(e)?"name":/^\w/.test(e)?"word":"symbol"}function*V(e){for(let t=0,n=1;t<e.length;){K.lastIndex=t;let o=K.exec(e)[0],i=le(o),r=i==="string"||i==="name"||o==="/*"?se(e,o,t+o.length):t+o.length;if(r<0)return yield{kind:"unclosed",text:o,at:t,line:n};for(yield{kind:i,text:e.slice(t,r),at:t,line:n};t<
    r;t++)e[t]===`
    `&&n++}}var z=({kind:e})=>e==="space"||e==="comment";var ce=/^(<[><=]|[>!]=|!~|~\*|\|\||&&)$/,fe=(e,t)=>/^[([.:]$/.test(e.text)||/^[)[\].,:]$/.test(t.text)||e.at+1===t.at&&ce.test(e.text+t.text);function me({sql:e}){let t=[...V(e)].filter(n=>!z(n));return t.map((n,o)=>(o===0||fe(t[o-1],n)?"":" ")+n.text).join("")}var A=new WeakMap;function J(e){return A.has(e)||A.set(e,k(me(e))),A.get(e)}var Z=({sql:e})=>k(e),De=(e,t)=>e!==void 0&&(t===J(e)||t===Z(e)),
    Pe=e=>[k(e.map(J)),k(e.map(Z))];var Q=new WeakMap;async function Be(e,t,n,{partly:o=!1}={}){let{sql:i,clock:l,config:r}=e;if(!r.backup)return;let m=await E(i),s=m.tables.filter(d=>n.some(g=>g.join(".")===T(d))),{contents:a,lacking:u}=await I(i,m,s);if(u.length>0&&!(o&&a))throw new S({code:"tables-unreadable",tables:u});if(!a)return;if(u.length===0&&!s.some(d=>m.filled.includes(T(d)))){await i(`REFRESH TABLE ${s.map(({schema:g,name:ee})=>L(
    g,ee)).join(", ")}`);let{filled:d}=await E(i);if(!s.some(g=>d.includes(T(g))))return}let f=t.toLowerCase().replace(/[^\w-]/g,"_").slice(0,100),p=Q.get(l)??new Map,c=p.get(f)??new B;Q.set(l,p.set(f,c));let{name:X}=await c.take(e,r.backup.store,{kind:"safety",label:f,underLease:d=>d(),contents:()=>Promise.resolve({...a,lacks:u.length>0?"tables":void 0}),adopts:d=>d===f});return p.delete(f),X}export{U as a,ge as b,te as c,ye as d,ie as e,Oe as f,ae as g,ve as h,J as i,Z as j,De as k,Pe as l,Be as m};
  tasks.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as y}from"./chunk-YDVAGADL.mjs";import{b as N,c as A,d as I,e as K,f as U,g as L}from"./chunk-DLANOVAV.mjs";import{a as j,b as R}from"./chunk-INMJMSP4.mjs";import{A as m,D as $,K as M,M as W,a as g,e as P,f as O,g as C,k as b,l as x,p as w,q as f,z as _}from"./chunk-L62VBMC5.mjs";import"./chunk-DSOPEYAG.mjs";import{setTimeout as ce}from"node:timers/promises";import{readFileSync as E}from"node:fs";var k="/var/run/secrets/kubernetes.io/serviceaccount",D="cdk8s-cratedb-tasks",J={ConfigMap:"api/v1/namespaces/*/configmaps",Secret:"api/v1/namespaces/*/secrets",PersistentVolumeClaim:"api/v1/namespaces/*/persistentvolumeclaims",Pod:"api/v1/namespaces/*/pods",StatefulSet:"apis/apps/v1/namespaces/*/statefulsets"},q=429,H=(s,t)=>new _({code:"api-refused",status:s,detail:JSON.parse(t).message},$),h=class{secretsSeen=new Set;url(t,e,o){
    let{KUBERNETES_SERVICE_HOST:r="",KUBERNETES_SERVICE_PORT:a}=process.env,n=J[t].replace("*",o??E(`${k}/namespace`,"utf8"));return new URL(`https://${r.includes(":")?`[${r}]`:r}:${a}/${n}/${e}`)}credentials(){return{ca:E(`${k}/ca.crt`),headers:{authorization:`Bearer ${E(`${k}/token`,"utf8")}`}}}get(t,e,o){return this.call("GET",t,e,void 0,o)}async patch(t,e,o,r){await this.call("PATCH",t,e,JSON.stringify(
    o),r)}async evict(t,e){let o={apiVersion:"policy/v1",kind:"Eviction",metadata:{name:t},deleteOptions:{preconditions:{uid:e}}},{status:r,body:a}=await this.send("POST","Pod",`${t}/eviction`,JSON.stringify(o));if(r===q)return!1;if(r<300||r===404||r===409)return!0;throw H(r,a)}async secret(t){return(await this.versionedSecret(t)).value}async versionedSecret({name:t,key:e}){let{data:o,metadata:r}=await this.
    get("Secret",t),a=Buffer.from(o?.[e]??"","base64").toString();if(a==="")throw new m({code:"secret-missing",name:t,key:e});return this.secretsSeen.add(a.trim()),{value:a,version:`${r.uid}/${r.resourceVersion}`}}redacted(t){return[...this.secretsSeen].filter(e=>e.length>3).reduce((e,o)=>e.replaceAll(o,"[secret]"),t)}send(t,e,o,r,a){let{ca:n,headers:i}=this.credentials(),p=t==="POST"?"application/jso\
    n":"application/merge-patch+json";return y(this.url(e,t==="PATCH"?`${o}?fieldManager=${D}`:o,a),{method:t,ca:n,headers:{...i,"content-type":p},timeout:15e3},r)}async call(t,e,o,r,a){let{status:n,body:i}=await this.send(t,e,o,r,a);if(n===404)throw new m(e==="Secret"?{code:"secret-missing",name:o}:{code:"object-missing",kind:e,name:o});if(n<300)return JSON.parse(i);throw H(n,i)}};import{connect as Y}from"node:net";var V=Buffer.of(69,83,255,255,255,255),Q=1500,z=5e3;function B(s,t=g.transport){let e=Y({host:s,port:t,timeout:Q});return new Promise(o=>{e.on("connect",()=>e.setTimeout(z).write(V)),e.on("data",r=>o(r[0]===V[0]));for(let r of["timeout","error","close"])e.on(r,()=>o(!1))}).finally(()=>e.destroy())}import{lookup as X}from"node:dns/promises";var Z=s=>({...A,pskCallback:()=>({identity:"task",psk:I(s)}),checkServerIdentity:()=>{}});function ee(s,t){let e=t.trim(),o={token:Buffer.from(e).toString("latin1"),"content-type":"application/json"},r={method:"POST",agent:!1,...s.protocol==="https:"&&Z(e)};return async(a,n)=>{let i={...r,headers:{...o,[P]:n},timeout:(n+1)*1e3};return(await y(s,i,a)).body}}async function F(s,t){let e=await L(s,t);
    return e?.containers.includes("crate-control")&&!e.annotations[N]?e.address:void 0}var te=/wrong version number|packet length too long/,oe=/bad record mac/;async function*re(s,t,e,o=g.control){let r=(n,i)=>ee(new URL(`${n}://${i.includes(":")?`[${i}]`:i}:${o}/exec`),e),a=!1;for(let n of t)yield(i,p)=>r("https",n)(i,p).catch(c=>{throw oe.test(f(c))?new Error(`the sidecar at ${n} has another token. \
    It follows its Secret within about a minute.`):te.test(f(c))?(a=!0,new Error(`${n} answers without TLS. If its pod runs an outdated sidecar.image, delete that pod.`)):c});if(a)for(let n of U(s)){let i=await F(s,n);i&&(yield async(p,c)=>{if(await F(s,n)!==i)throw new Error(`the pod ${n} has been replaced`);return r("http",i)(p,c)})}}async function ne(s){return(await X(s.replace(/\.?$/,"."),{all:!0}).
    catch(e=>{throw new m({code:"dns-failed",host:s,detail:f(e)})})).map(({address:e})=>e)}async function G(s){let{config:t,kube:e}=s,o=t.sql;if(o.via==="exec"){let{postThroughExec:a}=await import("./pod-exec-JLN5Q4XH.mjs").catch(K);return o.pods.map(n=>(i,p)=>a(e,n,o.url,i,p))}let r=await e.secret(o.token);return re(s,await ne(o.host),r)}var se=12e4,ie=3e5,ae=6e5;async function v(s,t){let{kube:e,clock:o}=s,r=o.now(),a=async()=>JSON.parse((await e.get("ConfigMap",t.configMap)).data?.[O]??""),n={steps:new R(o),revision:"",since:r},i=t.revision,p;for(;;await o.sleep(o.now()-r<ae?j:1e4)){let c=await a().catch(T=>w.warn(`Cannot read the configuration: ${f(T)}`));if(!c||i&&i!==c.revision&&o.now()-r<se)continue;i=void 0,n.revision!==c.revision&&
    (n={steps:new R(o),revision:c.revision,since:o.now()}),o.now()-n.since>ie&&(n.steps.forgetEnded(),n.since=o.now());let{steps:d}=n,u={...s,config:c};await d.repeat(t.name,async()=>{if(await t.pass(u,d),(await a()).revision!==c.revision)throw new m({code:"config-changed"})});let l=W(u,d.result,d.reports),S=`${l.result}${l.message&&` - ${l.message.replaceAll(`
    `,"; ")}`}`;if((d.ended||S!==p)&&(w[l.result==="failed"?"error":"info"](S),await(t.name==="schedule"?t.publish?.(u,l):M(u,t.name,l,d.ended))?.catch(T=>w.warn(`Cannot record the result: ${f(T)}`))),d.ended)return l;p=S}}async function Me(s,t,e){if(!t||!Object.hasOwn(b,s)||s==="schedule"&&!e)throw new Error(`Usage: crate-control [${x.join("|")} CONFIGMAP [REVISION or SCHEDULE]]`);let o={kube:new h,clock:{now:Date.now,sleep:ce},routes:G,ping:B},r=(n,i)=>v(o,{name:n,pass:i,configMap:t,revision:e});return(await{converge:async()=>r("converge",(await import("./converge-244A5MFO.mjs")).converge),backup:async()=>r("bac\
    kup",(await import("./backup-CNWDH4FS.mjs")).backupTask()),lifecycle:async()=>r("lifecycle",(await import("./lifecycle-NLI6VYDO.mjs")).lifecycleTask()),rollout:async()=>r("rollout",(await import("./rollout-I33VVCET.mjs")).rolloutTask()),schedule:()=>import("./schedule-2BBVGTZA.mjs").then(({scheduleTask:n,jobOf:i})=>v(o,n(t,e,i(process.env)))),drill:()=>import("./drill-JHMCSIER.mjs").
    then(({drillOn:n,podNode:i})=>n(i(),o,t))}[s]()).result==="failed"?C:0}export{Me as runTask};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-runtime-metrics.backup
  namespace: data
data:
  backup-CNWDH4FS.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a,b,c}from"./chunk-TF6GU5ME.mjs";import"./chunk-VTHLEKSM.mjs";import"./chunk-QZ46JKVD.mjs";import"./chunk-QUOV3QAL.mjs";import"./chunk-V2C5PVFN.mjs";import"./chunk-L62VBMC5.mjs";import"./chunk-DSOPEYAG.mjs";export{a as Backup,c as backupTask,b as kindOfJob};
  chunk-TF6GU5ME.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{f as z}from"./chunk-VTHLEKSM.mjs";import{a as C,d as $}from"./chunk-QZ46JKVD.mjs";import{C as U,D as q,a as x,j as E,l as N}from"./chunk-QUOV3QAL.mjs";import{B as L,R as _,S as I,W as m,X as b,Y as W,ea as G,fa as H,k as A,na as J,ra as M,x as D}from"./chunk-V2C5PVFN.mjs";import{A as c,B as l,H as T,J as O,L as P,M as B,d as u,p as y}from"./chunk-L62VBMC5.mjs";import{
    d as S,g as h,i as v,j as R}from"./chunk-DSOPEYAG.mjs";import{randomBytes as K}from"node:crypto";async function F(n,{store:t,keep:o},a){let{sql:e,clock:s,clusterId:i}=n,r=await J(n);if(r)throw new c({code:"restore-running",snapshot:r});if(await H(n,`DROP SNAPSHOT ${h(a)}`))throw new c({code:"snapshots-busy"});let k=(await G(n,t,[a])).filter(({cluster:p})=>p===L(i)),V=[await M(n),await z(n)];for(let{name:p}of $(k,o,s.now()).filter(f=>!V.includes(f.name)))await e(`DROP SNAPSHOT ${h(a,p)}`).catch(
    v(S.snapshotUnknown)).catch(f=>{throw R(f)?new c({code:"snapshots-busy"}):f}),y.info(`Deleted the snapshot ${p}.`);let g=k.filter(_).map(({name:p})=>p);return g.length>0?[{code:"snapshots-unreadable",snapshots:g}]:[]}var Q=3e5;async function X(n){if(await U(n)!=="blank")return;let{value:t}=await P(n,u.converge),o=t?.steps?.find(({step:e,result:s})=>(e==="store"||e==="restore")&&s==="failed"),a={code:n.config.restore&&o?.step!=="store"?"restore-first":"store-first"};throw o&&t?.revision===n.config.revision?new l(a):new c(a)}var w=class{nonce;kind;taking=new N;redSince;before;snapshot;constructor(t,o="manual"){[
    this.nonce,this.kind]=[t,o]}async take(t,o){if(!this.snapshot){await X(t);let r=await this.taking.take(t,o,{kind:this.kind,label:this.nonce,underLease:d=>x(t,"backup",d),contents:()=>this.contents(t),adopts:()=>!0});r.lacks!=="tables"&&await this.record(t,r),this.snapshot=r}let{name:a,lacks:e}=this.snapshot;if(e!=="tables")return[{code:"snapshot-taken",snapshot:a}];let s=this.before?void 0:await m(
    t.sql),i=this.before?.lacking??b(s,s.tables);throw new l({code:"backup-incomplete",snapshot:a,tables:i})}async contents({sql:t,clock:o,config:a}){await E(t);let e=await m(t);if(e.red.size>0&&(await C(t)||(await A(t)).recovering)&&o.now()-(this.redSince??=o.now())<Q)throw new c({code:"primaries-awaited",tables:[...e.red.keys()]});if(b(e,e.tables).length===0){this.before={...e,lacking:[]};let d=e.blobTables.
    length>0&&!a.backup?.skipBlobTables;return{clause:"ALL",args:[],lacks:d?"blobs":void 0}}let{contents:i,lacking:r}=await W(t,e,e.tables);if(!i)throw new l({code:"tables-unreadable",tables:r});return this.before={...e,lacking:r},{...i,lacks:"tables"}}async record(t,o){let a=I(o).sort().slice(0,T),{filled:e}=await m(t.sql),s=[{code:"snapshot-taken",snapshot:o.name}],i={...B(t,"done",[{step:"snapshot",
    result:"done",reasons:s}]),message:o.name,tables:a,filled:this.before?.filled.filter(r=>a.includes(r)&&e.includes(r))};await O(t,u.goodBackup,i)}},Y=n=>n===void 0||/^crate-backup-.+-\d{8}$/.test(n)?"auto":"manual";function Rt(n=K(2).toString("hex"),t=Y(process.env[D])){let o=new w(n,t);return async(a,e)=>{let s=a.config.backup;if(!s)throw new l({code:"backups-removed"});let i=await q(a);await e.run(
    "snapshot",()=>o.take(i,s.store));let{snapshot:r}=o;r&&(r.lacks==="blobs"&&await e.run("blobs",async()=>{throw new l({code:"blob-tables-skipped",tables:(await m(i.sql)).blobTables})}),await e.run("retention",()=>F(i,s,r.repository)))}}export{w as a,Y as b,Rt as c};
  chunk-VTHLEKSM.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{L as a}from"./chunk-L62VBMC5.mjs";var o={last:"cloud.crate.io/last-drill",passed:"cloud.crate.io/last-good-drill"},r={failed:"CRATE_DRILL_FAILED",passedAt:"CRATE_DRILL_PASSED_AT",seconds:"CRATE_DRILL_SECONDS"},l="cdk8s_drill",c="/run/drill",p={settings:"settings",ended:"ended"};function d({result:t,started:e,at:n}){return t!=="done"?t==="failed"?{[r.failed]:"true"}:{}:{[r.failed]:null,[r.passedAt]:String(Math.floor(Date.parse(n)/1e3)),[r.seconds]:String(Math.round((Date.parse(n)-Date.parse(e))/1e3))}}function u({kube:t,config:e},n){let s=JSON.stringify(n),i={[o.last]:s,...n.result==="done"&&{[o.passed]:s}};return t.patch("ConfigMap",e.stateConfigMap,{metadata:{annotations:i},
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-runtime-metrics.rollout
  namespace: data
data:
  rollout-I33VVCET.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{b as X}from"./chunk-INMJMSP4.mjs";import{a as ae}from"./chunk-TF6GU5ME.mjs";import"./chunk-VTHLEKSM.mjs";import"./chunk-QZ46JKVD.mjs";import{D as oe,a as re}from"./chunk-QUOV3QAL.mjs";import{a as w,b as y,c as ee,h as ne,i as I,j as D,k as te}from"./chunk-V2C5PVFN.mjs";import{A as f,B as O,D as Z,I as z,K as Q,M,p as T,q as B,y as b,z as v}from"./chunk-L62VBMC5.mjs";
    import{e as J}from"./chunk-DSOPEYAG.mjs";var ie={"@hourly":"0 * * * *","@daily":"0 0 * * *","@midnight":"0 0 * * *","@weekly":"0 0 * * 0","@monthly":"0 0 1 * *","@yearly":"0 0 1 1 *","@annually":"0 0 1 1 *"},de="sun mon tue wed thu fri sat",se=[[0,59],[0,23],[1,31],[1,12,"jan feb mar apr may jun jul aug sep oct nov dec"],[0,6,de]];function Ee(n,[e,t,r=""]){let o=/^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(0*[1-9]\d{0,3}))?$/.exec(n);if(!o)return[];
    let i=p=>/^\d+$/.test(p)?Number(p):r.split(" ").indexOf(p.toLowerCase())+e,[,s,a,c]=o,d=s?i(s):e,l=a?i(a):s&&!c?d:t,m=[];if(e<=d&&l<=t)for(let p=d;p<=l;p+=Number(c??1))m.push(p);return m}function Re(n){let e=(Object.hasOwn(ie,n)?ie[n]:n).split(" ");if(e.length!==se.length)return;let t=e.map((d,l)=>d.split(",").map(m=>Ee(m,se[l])));if(t.flat().some(d=>d.length===0))return;let[r=[],o=[],i=[],s=[],a=[]]=t.
    map(d=>[...new Set(d.flat())].sort((l,m)=>l-m)),c=[e[2],e[4]].some(d=>/(^|,)[*?](\/0*1)?(,|$)/.test(d));return{minutes:r,hours:o,runsOn:(d,l,m)=>s.includes(d)&&(c?i.includes(l)&&a.includes(m):i.includes(l)||a.includes(m))}}function L(n,e,t,r){let o=Re(n);if(!o)return;let i={month:"numeric",day:"numeric",hour:"numeric",minute:"numeric"},s=new Intl.DateTimeFormat("en-US",{timeZone:e,hourCycle:"h23",
    weekday:"short",...i});for(let a=(Math.floor(t/6e4)+1)*6e4;a<=r;){let c=Object.fromEntries(s.formatToParts(a).map(({type:S,value:u})=>[S,u])),[d,l]=[Number(c.hour),Number(c.minute)],m=de.split(" ").indexOf(c.weekday.toLowerCase()),p=o.runsOn(Number(c.month),Number(c.day),m),g=p&&o.hours.includes(d);if(g&&o.minutes.includes(l))return a;a+=(g?1:60-l+(p?0:Math.max(22-d,0)*60))*6e4}}var Pe=[5,6,7],Ce="count(*)",U=`count(*) FILTER (WHERE ${I})`;async function W(n){return n(`SELECT id, name, version['number'] AS version, id = (SELECT master_node FROM sys.cluster) AS elected
           FROM sys.nodes WHERE version['number'] IS NOT NULL ORDER BY name`)}async function E(n,e,...t){return(await n(`SELECT DISTINCT table_schema || '.' || table_name AS name FROM sys.allocations
           GROUP BY table_schema, table_name, partition_ident, shard_id HAVING ${e} ORDER BY 1 LIMIT 50`,t)).map(({name:o})=>o)}var $=n=>E(n,`${U} = 0`),Ne=/is already allocated to|setting \[.*\] filters|awareness attribute|too many copies of the shard|too many shards/;async function le(n){let e=await n(`SELECT table_schema || '.' || table_name AS name, decisions FROM sys.allocations WHERE NOT ${I}`),
    t=({decisions:r})=>!r?.every(({explanations:o})=>o?.some(i=>Ne.test(i)));return[...new Set(e.filter(t).map(({name:r})=>r))]}async function ce(n){let e=await E(n,`${U} = 1`),t=e.length>0?await le(n):[];return e.filter(r=>!t.includes(r))}async function Te(n,e){let t=`${Ce} > 1 AND ${U} = 1 AND ${D}`;if((await E(n,t,e)).length===0)return[];let r=await le(n);return E(n,`${t} AND table_schema || '.' ||\
     table_name = ANY(?)`,e,r)}var R=(n,e,t)=>n.filter(({node:r,phase:o})=>!e.some(({name:i})=>i===r)||(r===t?.node?o==="stopping":o!=="ready")).map(({node:r})=>r);async function ue(n,{members:e,shrinking:t},r,o){let i=R(e,r,o);if(i.length>0)return{code:"rollout-nodes-down",nodes:i};if(t)return{code:"rollout-scaling",statefulSet:t};let{id:s,name:a}=r.find(p=>p.name===o.node),c=await $(n);if(c.length>0)
    return{code:"rollout-red",tables:c};let d=await n("SELECT node_id FROM sys.node_checks WHERE id = ANY(?) AND NOT passed",[Pe]),l=r.filter(p=>d.some(({node_id:g})=>g===p.id));if(l.length>0)return{code:"rollout-disks-full",nodes:l.map(p=>p.name)};if((await te(n)).recovering)return{code:"rollout-recovering"};let m=await Te(n,s);if(m.length>0)return{code:"rollout-only-copy",node:a,tables:m};if((await ne(
    n)).includes(a)&&(await E(n,D,s)).length>0)return{code:"rollout-draining",node:a}}var me=6e4,Oe=366*24*60*me,pe=({cron:n,timeZone:e,minutes:t},r)=>L(n,e,r-t*me,r)!==void 0;function fe({cron:n,timeZone:e},t){let r=L(n,e,t,t+Oe);return r===void 0?void 0:new Date(r).toISOString()}var _={mode:"cloud.crate.io/rollout",mark:"cloud.crate.io/rollout-hash",hold:"cloud.crate.io/hold",masterEligible:"cloud.crate.io/master-eligible"},G="CRATE_APPROVED_LINE",x="CRATE_ROLLOUT_PROGRESS",F="cloud.crate.io/refused-upgrade",ye=/^line=(\d+\.\d+)$/m;var Me=3e3,_e=10;function xe(n,e){let t=({containers:o,initContainers:i=[],...s})=>JSON.stringify([...[...i,...o].map(({resources:a})=>a?.requests),...["nodeSelector","affinity","topologySpreadConstraints","priorityClassName"].map(a=>s[a]),...["schedulerName","runtimeClassName","schedulingGates"].map(a=>s[a]),s.volumes?.find(({name:a})=>a==="backups")]),r=JSON.stringify(n.tolerations??[]);return t(
    n)===t(e)&&(e.tolerations??[]).every(o=>r.includes(JSON.stringify(o)))}function ge({metadata:n,spec:e,status:t},r){if(n.deletionTimestamp)return"stopping";let o=t.conditions?.find(({type:a})=>a==="Ready");if(o?.status==="True")return"ready";if(!e.nodeName)return!r||xe(e,r)?"unplaced":"misplaced";let i=({state:a})=>!!a?.terminated?.exitCode||/Err|BackOff|Invalid/.test(a?.waiting?.reason??"");return[
    ...t.initContainerStatuses??[],...t.containerStatuses??[]].some(i)?"failing":Date.parse(o?.lastTransitionTime??"")-Date.parse(t.startTime??"")>Me?"unready":"starting"}function Ae(n,e){return n.via==="exec"?JSON.stringify(e).includes(n.url):(e.initContainers??[]).flatMap(({env:t=[]})=>t.map(({valueFrom:r})=>r?.secretKeyRef)).some(t=>t?.name===n.token.name&&t.key===n.token.key)}var we=({kube:n},e)=>n.
    get("Pod",e).catch(t=>{if(!(t instanceof v&&t.reason.code==="object-missing"))throw t});async function q(n,e){let t=await we(n,e);return{uid:t?.metadata.uid,ready:t!==void 0&&ge(t)==="ready"}}async function Y({kube:n,config:e},{statefulSet:t}){let r=await n.get("StatefulSet",t),{metadata:o,spec:i,status:s}=r;if(o.annotations?.[_.mark]!==e.rollout?.marks[t]||i.updateStrategy.type!=="OnDelete"||s.observedGeneration!==
    o.generation)throw new f({code:"rollout-unapplied",statefulSet:t});return r}function ke(n,e,t,r,o){let i=o?.metadata.labels?.["controller-revision-hash"],s=o?.spec.containers.find(({name:a})=>a==="crate")?.command?.join(`
    `);return{pod:`${e.statefulSet}-${r}`,node:e.nodePrefix+r,statefulSet:e.statefulSet,held:t.metadata.annotations?.[_.hold]==="true",masterEligible:t.metadata.annotations?.[_.masterEligible]==="true",phase:o?ge(o,t.spec.template.spec):"absent",outdated:o!==void 0&&i!==t.status.updateRevision,reachable:o!==void 0&&Ae(n,o.spec),uid:o?.metadata.uid,revision:i,created:o&&Date.parse(o.metadata.creationTimestamp),
    line:ye.exec(s??"")?.[1]}}async function H(n){let e=[],t;for(let r of n.config.groups){let o=await Y(n,r);o.status.replicas>r.replicas&&(t=r.statefulSet);let i=Array.from({length:r.replicas},(a,c)=>r.replicas-1-c),s=async a=>ke(n.config.sql,r,o,a,await we(n,`${r.statefulSet}-${a}`));for(;i.length>0;)e.push(...await Promise.all(i.splice(0,_e).map(s)))}return{members:e,shrinking:t}}var Ie=12e4,P=({outdated:n,held:e})=>n&&!e;function he(n,e,t,r){return n.find(o=>{let{node:i,phase:s,line:a,revision:c,created:d=r}=o;if(!o.outdated||e.some(({name:m})=>m===i))return!1;let l=n.some(m=>m.phase==="ready"&&m.revision===c);return s==="starting"&&a&&y(t,a)?!l:o.held?!1:s==="failing"?!l||a===w(t):s==="misplaced"||s==="starting"&&!l&&r-d>Ie})}function V(n,e,t){let r=({node:o,phase:i,masterEligible:s})=>{
    let a=e.find(({name:d})=>d===o),c=!a||!y(a.version,t);return[i==="ready",c,s,a?.elected===!0].map(Number).join("")};return n.filter(P).toSorted((o,i)=>r(o).localeCompare(r(i)))[0]}var h=(n,e)=>z(n,()=>De(n,e));async function De({kube:n,config:e},t){let{metadata:r,data:o={}}=await n.get("ConfigMap",e.stateConfigMap),i={line:o[G]??null,refusal:r.annotations?.[F]??null},s=JSON.parse(i.refusal??"null"),a=i.line&&!y(i.line,e.version)?{approved:!0}:s?.revision===e.revision?{refusal:s}:t,c=a!==void 0&&"approved"in a,d=a&&"refusal"in a?a.refusal:void 0,l={line:c?w(e.version):i.line,
    refusal:d?JSON.stringify(d):null};return(l.line!==i.line||l.refusal!==i.refusal)&&await n.patch("ConfigMap",e.stateConfigMap,{metadata:{resourceVersion:r.resourceVersion,annotations:{[F]:l.refusal}},data:{[G]:l.line}}),{approved:c,refusal:d,underWay:x in o}}var C=({kube:n,config:e,clock:t},r)=>n.patch("ConfigMap",e.stateConfigMap,{data:{[x]:r?String(Math.floor(t.now()/1e3)):null}}),A=async({kube:n,
    config:e})=>x in((await n.get("ConfigMap",e.stateConfigMap)).data??{});import{randomBytes as Le}from"node:crypto";async function Ue(n,e){let t=o=>`SELECT table_schema || '.' || table_name AS name FROM information_schema.${o}
           WHERE split_part(version['created'], '.', 1)::INT < $1`;return(await n(`${t("tables")} UNION ${t("table_partitions")} ORDER BY 1 LIMIT 50`,[parseInt(e)-1])).map(({name:o})=>o)}async function We({sql:n,config:e},t){let r=e.version;if(!ee(t,r)&&!e.rollout?.skips)return{code:"upgrade-skips",from:t,to:r};let o=await Ue(n,r);return o.length>0?{code:"upgrade-old-tables",to:r,tables:o}:void 0}var k=class{backup;tries;constructor(e,t=Le(
    2).toString("hex")){this.backup=new ae(t),this.tries=new X(e)}async snapshot(e){let t=e.config.backup?.store,r=t?await this.tries.run("snapshot",()=>this.backup.take(e,t)):"done";if(r==="done")return[];let{reasons:o}=M(e,r,this.tries.reports).steps[0];if(r==="waiting")throw new f(o[0]);return o}async decide(e,t){let{config:r}=e,o=t.map(({version:d})=>d).reduce((d,l)=>y(l,d)?l:d),i=await We(e,o),s=i?
    [i]:await this.snapshot(e);for(let d of r.groups)await Y(e,d);let a={revision:r.revision,from:o,to:r.version,reason:s.map(b).join("; ")},c=await h(e,s.length>0?{refusal:a}:{approved:!0});return c.approved&&T.info(`Approved the upgrade from ${o} to ${r.version}.`),c}};var $e=250,Ge=15e3,Fe=6e5;async function Se({clock:n},e,t){for(let r=n.now()+e;n.now()<r;await n.sleep($e))if(await t())return!0;return!1}function N(n){throw n instanceof J?new v({code:"sql-refused",detail:n.message},Z):n instanceof v?n:new f({code:"cluster-unreachable",detail:B(n)})}function j({refusal:n}){if(n)throw new O({code:"upgrade-refused",from:n.from,to:n.to,reason:n.reason})}async function ve(n,e){
    let{config:t,clock:r}=n,o=t.rollout?.window;if(!(!o||pe(o,r.now())))throw e.length>0&&await A(n)?new f({code:"rollout-nodes-down",nodes:e}):new f({code:"rollout-window",window:o,opens:fe(o,r.now())})}async function be(n,e,t){let{config:r,sql:o}=n,i=V(e.members,t,r.version);if(!i)throw new f({code:"config-changed"});await ve(n,R(e.members,t));let s=await ue(o,e,t,i).catch(N);if(s)throw new f(s);return i}
    async function qe(n,{members:e},t){let{revision:r,version:o}=n.config,i=V(e,[],o);if(!i||y(o,i.line??o)||e.some(({reachable:a,outdated:c,phase:d})=>a&&(c||d==="ready")))return;if(i.line&&!t.approved){let a={revision:r,from:i.line,to:o,reason:b({code:"upgrade-unchecked"})};j(await h(n,y(i.line,o)?{refusal:a}:{approved:!0}))}let s=e.filter(({phase:a})=>a!=="ready").map(({node:a})=>a);if(await ve(n,s),
    s.length>0)throw new f({code:"rollout-nodes-down",nodes:s});return i}async function Ye(n,{members:e},t){let r=e.filter(({line:s})=>s!==w(n.config.version)),o=R(r,t),i=e.some(({phase:s})=>s==="stopping");if(o.length>0&&(i||(await $(n.sql).catch(N)).length>0))throw new f({code:"rollout-nodes-down",nodes:o})}var K=class{revision;upgrade;replacing;constructor({config:e,clock:t},r){this.revision=e.revision,
    this.upgrade=new k(t,r)}async pass(e,t){let{version:r}=e.config,o=this.replacing;o&&await Se(e,Ge,async()=>(await q(e,o.pod)).ready)&&(this.replacing=void 0);let i=await H(e),{members:s}=i,a=await h(e);j(a);let c=s.some(u=>P(u)||u.line&&y(r,u.line));if(a.approved&&!c)return this.finish(s,a);let d=await oe(e).then(async u=>({session:u,nodes:await W(u.sql).catch(N)})).catch(u=>({cause:u,nodes:[]})),
    {nodes:l}=d,m=l.filter(u=>y(r,u.version)).map(({name:u})=>u);if(m.length>0)throw new O({code:"rollout-downgrade",nodes:m,to:r});let p=he(s,l,r,e.clock.now());if(p)throw new f(await this.evict(e,s,p,!0));if(!("session"in d)){let u=await qe(e,i,a);throw u?new f(await this.evict(e,s,u)):d.cause}let{session:g}=d;l.some(u=>!y(u.version,r))&&(a=await h(e,{approved:!0}));let S=!a.approved&&s.some(({line:u})=>u===
    w(r));if(!S&&!s.some(P))return this.finish(s,a);if(!t.reports.some(({step:u})=>u==="replicas")){let u=await ce(g.sql).catch(N);await t.run("replicas",async()=>u.length>0?[{code:"rollout-unreplicated",tables:u}]:[])}throw await(S?Ye(g,i,l):be(g,i,l)),!a.approved&&(a.underWay||await C(e,!0),j(await this.upgrade.decide(g,l)),S)?new f({code:"rollout-nodes-down",nodes:R(s,l)}):new f(await re(g,"rollout",
    u=>this.replaceNext(g,u)))}async replaceNext(e,t){let r=await H(e),o=await be(e,r,await W(e.sql).catch(N));await t();let i=await this.evict(e,r.members,o);return await Q(e,"rollout",M(e,"waiting",[{step:"rollout",result:"waiting",reasons:[i]}])),await Se(e,Fe,async()=>(await q(e,o.pod)).uid!==o.uid),i}async evict(e,t,r,o){let{pod:i,uid:s}=r;if(await A(e)||await C(e,!0),!await e.kube.evict(i,s))throw new f(
    {code:"rollout-budget",pod:i});let a=t.filter(c=>P(c)&&c!==r).length;return this.replacing={code:"rollout-replacing",pod:i,left:a,broken:o},T.info(`Evicted: ${b(this.replacing)}.`),await C(e,!0),this.replacing}finish(e,{underWay:t}){let r=e.filter(({held:o,phase:i})=>!o&&i!=="ready").map(({node:o})=>o);if(t&&r.length>0)throw new f({code:"rollout-nodes-down",nodes:r})}};function Mn(n){let e;return async(t,r)=>{
    let{revision:o,rollout:i}=t.config;e?.revision!==o&&(e=new K(t,n));let s=!0;try{i&&await e.pass(t,r),s=!1}catch(a){throw s=!(a instanceof O||a instanceof f&&a.reason.code==="rollout-window"),a}finally{s!==await A(t)&&await C(t,s)}}}export{Mn as rolloutTask};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-file-metrics
  namespace: data
data:
  cluster.yaml: |
    metadata:
      name: metrics
    spec:
      cluster:
        exposure: clusterip
        version: "6.4.3"
      rollout: supervised
      sidecar:
        callers: []
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-metrics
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
              app.kubernetes.io/name: metrics
      ports:
        - port: 4300
          protocol: TCP
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: task
              app.kubernetes.io/name: metrics
      ports:
        - port: 5050
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: metrics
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-metrics
  namespace: data
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: metrics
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-discovery-metrics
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
    app.kubernetes.io/name: metrics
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-control-metrics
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
    app.kubernetes.io/name: metrics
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-metrics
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
    app.kubernetes.io/name: metrics
  type: ClusterIP
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: task
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-converge-metrics-7a3d3f56b6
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
        app.kubernetes.io/name: metrics
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - converge
            - crate-tasks-metrics
            - 68d7b0b21b
          command:
            - node
            - --max-semi-space-size=1
            - --max-old-space-size=64
            - /opt/crate-control/crate-control.js
          image: docker.io/library/node:24.11.1-bookworm-slim
          name: task
          resources:
            limits:
              memory: 128Mi
            requests:
              cpu: 25m
              memory: 64Mi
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
      serviceAccountName: crate-tasks-metrics
      volumes:
        - name: runtime
          projected:
            sources:
              - configMap:
                  name: crate-runtime-metrics
              - configMap:
                  name: crate-runtime-metrics.converge
              - configMap:
                  name: crate-runtime-metrics.shared
              - configMap:
                  name: crate-runtime-metrics.exec
                  optional: true
              - configMap:
                  name: crate-runtime-metrics.certificate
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-rollout-metrics-877be7c517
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
        app.kubernetes.io/name: metrics
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - rollout
            - crate-tasks-metrics
            - 68d7b0b21b
          command:
            - node
            - --max-semi-space-size=1
            - --max-old-space-size=64
            - /opt/crate-control/crate-control.js
          image: docker.io/library/node:24.11.1-bookworm-slim
          name: task
          resources:
            limits:
              memory: 128Mi
            requests:
              cpu: 25m
              memory: 64Mi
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
      serviceAccountName: crate-rollout-metrics
      volumes:
        - name: runtime
          projected:
            sources:
              - configMap:
                  name: crate-runtime-metrics
              - configMap:
                  name: crate-runtime-metrics.backup
              - configMap:
                  name: crate-runtime-metrics.rollout
              - configMap:
                  name: crate-runtime-metrics.shared
              - configMap:
                  name: crate-runtime-metrics.exec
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-converge-metrics
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: metrics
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
            app.kubernetes.io/name: metrics
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - converge
                - crate-tasks-metrics
              command:
                - node
                - --max-semi-space-size=1
                - --max-old-space-size=64
                - /opt/crate-control/crate-control.js
              image: docker.io/library/node:24.11.1-bookworm-slim
              name: task
              resources:
                limits:
                  memory: 128Mi
                requests:
                  cpu: 25m
                  memory: 64Mi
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
          serviceAccountName: crate-tasks-metrics
          volumes:
            - name: runtime
              projected:
                sources:
                  - configMap:
                      name: crate-runtime-metrics
                  - configMap:
                      name: crate-runtime-metrics.converge
                  - configMap:
                      name: crate-runtime-metrics.shared
                  - configMap:
                      name: crate-runtime-metrics.exec
                      optional: true
                  - configMap:
                      name: crate-runtime-metrics.certificate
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
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: metrics
  name: crate-rollout-metrics
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: metrics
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
            app.kubernetes.io/name: metrics
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - rollout
                - crate-tasks-metrics
              command:
                - node
                - --max-semi-space-size=1
                - --max-old-space-size=64
                - /opt/crate-control/crate-control.js
              image: docker.io/library/node:24.11.1-bookworm-slim
              name: task
              resources:
                limits:
                  memory: 128Mi
                requests:
                  cpu: 25m
                  memory: 64Mi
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
          serviceAccountName: crate-rollout-metrics
          volumes:
            - name: runtime
              projected:
                sources:
                  - configMap:
                      name: crate-runtime-metrics
                  - configMap:
                      name: crate-runtime-metrics.backup
                  - configMap:
                      name: crate-runtime-metrics.rollout
                  - configMap:
                      name: crate-runtime-metrics.shared
                  - configMap:
                      name: crate-runtime-metrics.exec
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
    cloud.crate.io/rollout-hash: 0dac79127d
    cloud.crate.io/template-hash: 6d9b9e7cd2
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: metrics
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: hot
    cloud.crate.io/prune: metrics
  name: crate-data-hot-metrics
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: metrics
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
          cluster.name: "metrics"
          discovery.seed_hosts: "crate-discovery-metrics.data.svc.cluster.local"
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
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: metrics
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
                    app.kubernetes.io/name: metrics
                    cloud.crate.io/node-name: hot
                topologyKey: kubernetes.io/hostname
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: metrics
                    cloud.crate.io/node-name: hot
                topologyKey: topology.kubernetes.io/zone
              weight: 100
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: metrics
                    cloud.crate.io/node-data: "true"
                topologyKey: kubernetes.io/hostname
              weight: 1
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: metrics
                    cloud.crate.io/node-data: "true"
                topologyKey: topology.kubernetes.io/zone
              weight: 1
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/sh
            - -c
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
                  fieldPath: metadata.labels['topology.kubernetes.io/zone']
            - name: CRATE_HEAP_SIZE
              value: 1024m
            - name: CRATE_JAVA_OPTS
              value: -Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError
            - name: CRATE_DISABLE_GC_LOGGING
              value: "true"
            - name: LANG
              value: C.UTF-8
            - name: CRATE_INITIAL_MASTERS
              valueFrom:
                configMapKeyRef:
                  key: CRATE_INITIAL_MASTERS
                  name: crate-state-metrics
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-metrics
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-metrics
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-metrics
          image: docker.io/library/crate:6.4.3
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - -c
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
              memory: 2Gi
            requests:
              cpu: 500m
              memory: 2Gi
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
            - --max-semi-space-size=1
            - --max-old-space-size=48
            - /opt/crate-control/crate-control.js
          env:
            - name: BOOTSTRAP_TOKEN
              valueFrom:
                secretKeyRef:
                  key: token
                  name: crate-control-metrics
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: http://127.0.0.1:4200/_sql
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
              memory: 96Mi
            requests:
              cpu: 25m
              memory: 48Mi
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
              app.kubernetes.io/name: metrics
              cloud.crate.io/node-name: hot
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
      volumes:
        - downwardAPI:
            items:
              - fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.annotations['cloud.crate.io/crate-yml']
                path: crate.yml
          name: crate-config
        - emptyDir: {}
          name: crate-tmp
        - configMap:
            name: crate-topology-metrics
          name: crate-topology
        - configMap:
            name: crate-state-metrics
            optional: true
          name: crate-state
        - configMap:
            name: crate-runtime-metrics
          name: runtime
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-metrics
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          argocd.argoproj.io/compare-options: IgnoreExtraneous
          argocd.argoproj.io/sync-options: Prune=false,Delete=false
          kustomize.toolkit.fluxcd.io/prune: disabled
        name: data0
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 32Gi
        volumeMode: Filesystem
