apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-tasks-events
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-tasks-events
  namespace: data
rules:
  - apiGroups:
      - ""
    resourceNames:
      - crate-tasks-events
    resources:
      - configmaps
    verbs:
      - get
  - apiGroups:
      - ""
    resourceNames:
      - crate-state-events
    resources:
      - configmaps
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - crate-control-events
      - user-system-events
    resources:
      - secrets
    verbs:
      - get
      - patch
  - apiGroups:
      - ""
    resourceNames:
      - app-db
      - events-s3
    resources:
      - secrets
    verbs:
      - get
  - apiGroups:
      - apps
    resourceNames:
      - crate-data-cold-events
      - crate-data-hot-events
      - crate-master-events
    resources:
      - statefulsets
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-tasks-events
  namespace: data
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: crate-tasks-events
subjects:
  - kind: ServiceAccount
    name: crate-tasks-events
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
  name: crate-control-events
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
  name: user-system-events
  namespace: data
type: Opaque
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-tls-events
  namespace: data
spec:
  commonName: events.example.com
  dnsNames:
    - events.example.com
  issuerRef:
    group: cert-manager.io
    kind: ClusterIssuer
    name: letsencrypt
  keystores:
    pkcs12:
      create: true
      password: not-a-secret
      profile: Modern2023
  secretName: crate-tls-events
  usages:
    - digital signature
    - key encipherment
    - server auth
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
  name: crate-state-events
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-topology-events
  namespace: data
data:
  CRATE_APPROVED_LINE: "6.4"
  CRATE_DATA_MAJORITY: "4"
  CRATE_DATA_NODES: "6"
  CRATE_INITIAL_MASTERS: master-0,master-1,master-2
  CRATE_REBUILD_DELAY: "600"
  CRATE_STOP_PAUSE: "4"
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    cloud.crate.io/warnings: |
      spec.cluster.traefik.entryPoints: is not set, so Traefik's static configuration must have the entry points "web-4200" and "postgres". The allow-list needs the client's real address, so give Traefik's Service externalTrafficPolicy: Local, or use the PROXY protocol. Once Traefik is set up, name its entry points here.
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-tasks-events
  namespace: data
data:
  config.json: |
    {
      "revision": "b0a19fc690",
      "version": "6.4.3",
      "stateConfigMap": "crate-state-events",
      "sql": {
        "via": "sidecar",
        "host": "crate-control-events.data.svc.cluster.local",
        "token": {
          "name": "crate-control-events",
          "key": "token",
          "generated": true
        }
      },
      "systemPassword": {
        "name": "user-system-events",
        "key": "password",
        "generated": true
      },
      "groups": [
        {
          "statefulSet": "crate-master-events",
          "nodePrefix": "master-",
          "data": false,
          "replicas": 3,
          "drain": 0
        },
        {
          "statefulSet": "crate-data-hot-events",
          "nodePrefix": "data-hot-",
          "data": true,
          "replicas": 4,
          "drain": 0
        },
        {
          "statefulSet": "crate-data-cold-events",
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
            "name": "app-db",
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
      "settings": {},
      "backup": {
        "store": {
          "type": "s3",
          "options": {
            "bucket": "events-backups",
            "access_key": {
              "name": "events-s3",
              "key": "id"
            },
            "secret_key": {
              "name": "events-s3",
              "key": "key"
            },
            "region": "eu-west-1",
            "base_path": "data/events"
          }
        },
        "keep": {
          "last": 14,
          "hourly": 24,
          "daily": 14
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-runtime-events
  namespace: data
data:
  crate-control.js: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    "use strict";var Yt=Object.create;var we=Object.defineProperty;var Wt=Object.getOwnPropertyDescriptor;var Vt=Object.getOwnPropertyNames;var Jt=Object.getPrototypeOf,zt=Object.prototype.hasOwnProperty;var Xt=(e,t,r,n)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of Vt(t))!zt.call(e,s)&&s!==r&&we(e,s,{get:()=>t[s],enumerable:!(n=Wt(t,s))||n.enumerable});return e};var Zt=(e,t,r)=>(r=e!=null?Yt(Jt(e)):{},Xt(t||!e||!e.__esModule?we(r,"default",{value:e,enumerable:!0}):r,e));var $t=require("node:http"),kt=require("node:timers/promises");var H={relationUnknown:4041,schemaUnknown:4045,partitionUnknown:4046,repositoryUnknown:4047,snapshotUnknown:4048,relationExists:4093,partitionExists:4094,repositoryExists:4095,snapshotExists:4096,roleExists:4099},U=class extends Error{code;constructor(t,r){super(r),this.code=t}};function Re(e){return async(t,r=[],n)=>{let s=await e(JSON.stringify(n?{as:n,report:{stmt:t,args:r}}:{stmt:t,args:r})),{
    cols:i,rows:o=[],error:c,detail:d}=s.startsWith("{")?JSON.parse(s):{detail:s.slice(0,200)};if(c)throw new U(c.code,c.message);if(!i)throw new Error(d||"CrateDB gave no answer");return o.map(u=>Object.fromEntries(i.map((a,f)=>[a,u[f]])))}}var re=(...e)=>e.map(t=>`"${t.replaceAll('"','""')}"`).join("."),Qt=(e,...t)=>e instanceof U&&t.includes(e.code);function G(...e){return t=>{if(Qt(t,...e))return[];
    throw t}}async function xe(e){let[t]=await e("SELECT id, master_node FROM sys.cluster");return t?.master_node?t.id:void 0}async function $(e){return(await e("SELECT description FROM sys.cluster_health").catch(G(H.relationUnknown))).some(r=>r.description.includes("state not recovered"))}var k=e=>e("SELECT id, name FROM sys.nodes");async function Te(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FROM sys.cluster");return(t?.names??"").split(",").map(r=>r.trim()).filter(Boolean)}var ne="current_state IN ('STARTED', 'RELOCATING')",er=/can allocate the shard|temporarily throttled|still being retrieved/;async function K(e){let t=await e("SELECT DISTINCT current_state, explanat\
    ion FROM sys.allocations WHERE current_state IN ('INITIALIZING', 'UNASSIGNED')");return{recovering:t.some(r=>r.current_state==="INITIALIZING"||er.test(r.explanation??"")),delayed:t.some(r=>r.explanation?.includes("is still waiting"))}}var _e={DEBUG:0,INFO:1,WARN:2,WARNING:2,ERROR:3,CRITICAL:3},tr=_e[process.env.LOG_LEVEL?.toUpperCase()??""]??1;function j(e){return _e[e]<tr?()=>{}:t=>{process.stdout.write(`${new Date().toISOString()} ${e} ${t}
    `)}}var g={debug:j("DEBUG"),info:j("INFO"),warn:j("WARNING"),error:j("ERROR")},w=e=>e instanceof Error?e.message:String(e);var N=class e{sql;prefix;names;constructor(t,r,n){this.sql=t,this.prefix=r,this.names=n}static async read(t,r){let n=`cdk8s:${r}:`,s=await t("SELECT name FROM sys.roles WHERE name LIKE ?",[`${n}%`]);return new e(t,n,s.map(i=>i.name.slice(n.length)))}async add(t){this.names.includes(t)||await this.sql(`CREATE ROLE ${re(this.prefix+t)}`).catch(G(H.roleExists))}async remove(t){await this.sql(`DROP RO\
    LE IF EXISTS ${re(this.prefix+t)}`)}};var Ae='"cluster.routing.allocation.enable"',oe="primaries",rr=6e4,nr=({node:e,since:t,until:r})=>`${e}:${t}:${r}`;function se(e){let[t="",r,n]=e.split(":");return{node:t,since:Number(r),until:Number(n)}}var Oe=async e=>(await N.read(e,"away")).names.map(se);async function Ne(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['enable'] AS enable FROM sys.cluster");return t?.enable.toLowerCase()}async function Ce(e,t,r){let n=await N.read(e,"away"),s=await Ne(e);if(s!=="all"&&!(s===oe&&n.names.length>0))return;let i=Date.now();await n.add(nr({node:t,since:i,until:i+r*1e3})),await e(`SET GLOBAL TRANSIENT ${Ae} = '${oe}'`),g.info(`The\
     shards of ${t} will not be rebuilt for ${r} s, so that it can return to them.`)}async function Y(e,t){let r=await N.read(e,"away");if(r.names.length===0)return;let n=(await k(e)).map(({name:o})=>o),s=({node:o,since:c,until:d})=>o===t||!(Date.now()<d)||n.includes(o)&&Date.now()-c>rr,i=r.names.filter(o=>s(se(o)));if(i.length!==0){await Ne(e)===oe&&await e(`RESET GLOBAL ${Ae}`);for(let o of i)await r.
    remove(o);g.info(`Replicas are placed again after the absence of ${i.map(o=>se(o).node).join(", ")}.`)}}var W={http:4200,transport:4300,postgres:5432,control:5050,metrics:7071},Le="/run/crate",Ie="recovered",$e="/etc/crate/topology",ie={dataNodes:"CRATE_DATA_NODES",dataMajority:"CRATE_DATA_MAJORITY",initialMasters:"CRATE_INITIAL_MASTERS"},ke={pause:"CRATE_STOP_PAUSE",rebuildDelay:"CRATE_REBUILD_DELAY"};var Pe="timeout-seconds";var De={backup:"cdk8s_backup_",history:"cdk8s_history_",restore:"cdk8s_restore_"};var V,J=class{size=0;start="";large;add(t){let r=this.size;this.size+=t.length,this.size<=65536?this.start+=t:this.size<=4194304&&(this.large||([this.large,V]=[V??Buffer.allocUnsafeSlow(4194304),void 0],this.large.write(this.start,"latin1")),this.large.write(t,r,"latin1"))}bytes(){return this.large?.subarray(0,this.size)??Buffer.from(this.start,"latin1")}release(){[V,this.large]=[this.large??V,void 0]}},
    [ve,or,sr,ir,ar,cr]=Buffer.from('"\\[]{}'),Me=256;function qe(e){if(e.length<=65536)return e.toString("latin1");let[t,r]=["",0];for(let n=0;n<e.length;n++){let[s,i]=[n,e[n]];if(i===ve)for(n++;n<e.length&&e[n]!==ve;n++)e[n]===or&&n++;if((i===ir||i===cr)&&r--,r<=1&&i>32){let o=e.toString("latin1",s,Math.min(n+1,s+Me));t+=n-s<Me?o:`${o.split("\\")[0]}\u2026"`}if((i===sr||i===ar)&&r++,t.length>65536)return e.
    toString("latin1")}return t}function E(e,t,r){let n=JSON.stringify(r);e.writeHead(t,{"content-type":"application/json","content-length":Buffer.byteLength(n)}).end(n)}var Ue=require("node:http");var Fe=require("node:http"),Be=require("node:stream/consumers");function ae(e,t){let r=e.protocol==="https:"?require("node:https").request(e,t):(0,Fe.request)(e,t);return r.on("timeout",()=>r.destroy(new Error(`no answer within ${t.timeout/1e3} s`)))}function ce(e,t,r){return new Promise((n,s)=>{ae(e,t).on("response",i=>{(0,Be.text)(i).then(o=>n({status:i.statusCode??0,body:o}),s)}).on("error",s).
    end(r)})}var z=class{url;options;pool;constructor(t){let r=Number(t.HTTP_TIMEOUT||30)*1e3;if(!(r>0))throw new Error(`HTTP_TIMEOUT is "${t.HTTP_TIMEOUT}". Set it to a number of seconds.`);this.url=new URL(t.CRATE_HTTP_URL||`http://127.0.0.1:${W.http}/_sql`);let n=this.url.protocol==="https:"?require("node:https").Agent:Ue.Agent;this.pool=new n({keepAlive:!0,maxFreeSockets:64}),this.options={method:"POST",headers:{
    "content-type":"application/json"},auth:t.CRATE_USERNAME?`${t.CRATE_USERNAME}:${t.CRATE_PASSWORD??""}`:void 0,rejectUnauthorized:t.VERIFY_SSL?.toLowerCase()==="true",agent:this.pool,timeout:r}}post(t,r=this.options.timeout){return ae(this.url,{...this.options,timeout:r,agent:t==="shared"&&this.pool})}sql(t){return Re(async r=>(await ce(this.url,{...this.options,timeout:t},r)).body)}async isServing(t){
    return(await ce(new URL("/",this.url),{...this.options,method:"GET",timeout:t})).status===200}};function C(e){return lr.test(e)}var lr=/^-?[0-9]+$/;function P(e){return dr.test(e)}var dr=/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;function Ge(e,t){if(C(e))return Number.isSafeInteger(Number.parseInt(e,10));let r=Number.parseFloat(e);if(Number.isInteger(r)&&!Number.isSafeInteger(r))return!1;let n=String(r);if(e===n)return!0;let s=He(e),i=He(n);return!!(s===i||t?.approx===!0&&i.length>=14&&
    s.startsWith(i.substring(0,14)))}var O=(function(e){return e.underflow="underflow",e.overflow="overflow",e.truncate_integer="truncate_integer",e.truncate_float="truncate_float",e})({});function le(e){if(Ge(e,{approx:!1}))return;if(C(e))return O.truncate_integer;let t=Number.parseFloat(e);return Number.isFinite(t)?t===0?O.underflow:O.truncate_float:O.overflow}function He(e){let{start:t,end:r}=ur(e),n=e.substring(t,r),s=n.indexOf(".");return s===-1?n:n.substring(0,s)+n.substring(s+1)}function ur(e){let t=0;for(e[0]==="-"&&t++;e[t]==="0"||e[t]===".";)t++;let r=e.lastIndexOf("e");for(r===-1&&(r=e.lastIndexOf("E")),r===-1&&(r=e.length);(e[r-1]==="0"||e[r-1]===".")&&r>t;)r--;return{start:t,end:r}}var Ke=Symbol.for("lossless-json.LosslessNumber"),D=class{value;isLosslessNumber=!0;get[Ke](){return!0}constructor(t){if(!P(t))throw new Error(`Invalid number (value: "${t}")`);this.value=t}valueOf(){let t=le(this.value);if(t===void 0||t===O.truncate_float)return Number.parseFloat(this.value);if(C(this.value))return BigInt(this.value);throw new Error(`Cannot safely convert to number: the value '${this.
    value}' would ${t} and become ${Number.parseFloat(this.value)}`)}toString(){return this.value}};function v(e){return e!==null&&typeof e=="object"&&e[Ke]===!0}function de(e){return new D(e)}function je(e,t){return ue({"":e},"",e,t)}function ue(e,t,r,n){return Array.isArray(r)?n.call(e,t,mr(r,n)):r&&typeof r=="object"&&!v(r)?n.call(e,t,pr(r,n)):n.call(e,t,r)}function pr(e,t){for(let r of Object.keys(e)){let n=ue(e,r,e[r],t);n!==void 0?e[r]=n:delete e[r]}return e}function mr(e,t){for(let r=0;r<e.length;r++){let n=ue(e,String(r),e[r],t);n===void 0?delete e[r]:e[r]=n}return e}function me(e,t,r){let n=typeof r=="function"?{parseNumber:r}:r,s=n?.parseNumber??de,i=n?.onDuplicateKey??qt,o=0,c=a();return M(c),F(),t?je(c,t):c;function d(){if(e.charCodeAt(o)===br){o++,m();let l={},y=!0;for(;o<e.length&&e.charCodeAt(o)!==Ve;){y?y=!1:(b(),m());let _=o,A=p();if(A===void 0){Mt();return}m(),R();let B=a();if(B===void 0){Gt();return}if(Object.prototype.hasOwnProperty.call(l,A)&&!pe(
    B,l[A])){let be=i({key:A,position:_+1,oldValue:l[A],newValue:B});be!==void 0&&Ye(l,A,be)}else Ye(l,A,B)}return e.charCodeAt(o)!==Ve&&Ft(),o++,l}}function u(){if(e.charCodeAt(o)===wr){o++,m();let l=[],y=!0;for(;o<e.length&&e.charCodeAt(o)!==Je;){y?y=!1:b();let _=a();q(_),l.push(_)}return e.charCodeAt(o)!==Je&&Bt(),o++,l}}function a(){m();let l=p()??S()??d()??u()??f("true",!0)??f("false",!1)??f("nul\
    l",null);return m(),l}function f(l,y){if(e.slice(o,o+l.length)===l)return o+=l.length,y}function m(){for(;gr(e.charCodeAt(o));)o++}function p(){if(e.charCodeAt(o)===fe){o++;let l="";for(;o<e.length&&e.charCodeAt(o)!==fe;){if(e.charCodeAt(o)===Er){let y=e[o+1],_=Sr[y];_!==void 0?(l+=_,o++):y==="u"?X(e.charCodeAt(o+2))&&X(e.charCodeAt(o+3))&&X(e.charCodeAt(o+4))&&X(e.charCodeAt(o+5))?(l+=String.fromCharCode(
    Number.parseInt(e.slice(o+2,o+6),16)),o+=5):Kt(o):Ht(o)}else hr(e.charCodeAt(o))?l+=e[o]:Ut(e[o]);o++}return vt(),o++,l}}function S(){let l=o;if(e.charCodeAt(o)===ze&&(o++,te(l)),e.charCodeAt(o)===ge)o++;else if(yr(e.charCodeAt(o)))for(o++;Z(e.charCodeAt(o));)o++;else return;if(e.charCodeAt(o)===Cr)for(o++,te(l);Z(e.charCodeAt(o));)o++;if(e.charCodeAt(o)===Pr||e.charCodeAt(o)===kr)for(o++,(e.charCodeAt(
    o)===ze||e.charCodeAt(o)===Ar)&&o++,te(l);Z(e.charCodeAt(o));)o++;if(o>l)return s(e.slice(l,o))}function b(){if(e.charCodeAt(o)!==Nr)throw new SyntaxError(`Comma ',' expected after value ${x()}`);o++}function R(){if(e.charCodeAt(o)!==Lr)throw new SyntaxError(`Colon ':' expected after property name ${x()}`);o++}function M(l){if(l===void 0)throw new SyntaxError(`JSON value expected ${x()}`)}function q(l){
    if(l===void 0)throw new SyntaxError(`Array item expected ${x()}`)}function F(){if(o<e.length)throw new SyntaxError(`Expected end of input ${x()}`)}function te(l){if(!Z(e.charCodeAt(o))){let y=e.slice(l,o);throw new SyntaxError(`Invalid number '${y}', expecting a digit ${x()}`)}}function vt(){if(e.charCodeAt(o)!==fe)throw new SyntaxError(`End of string '"' expected ${x()}`)}function Mt(){throw new SyntaxError(
    `Quoted object key expected ${x()}`)}function qt({key:l,position:y}){throw new SyntaxError(`Duplicate key '${l}' encountered at position ${y}`)}function Ft(){throw new SyntaxError(`Quoted object key or end of object '}' expected ${x()}`)}function Bt(){throw new SyntaxError(`Array item or end of array ']' expected ${x()}`)}function Ut(l){throw new SyntaxError(`Invalid character '${l}' ${I()}`)}function Ht(l){
    let y=e.slice(l,l+2);throw new SyntaxError(`Invalid escape character '${y}' ${I()}`)}function Gt(){throw new SyntaxError(`Object value expected after ':' ${I()}`)}function Kt(l){let y=e.slice(l,l+6);throw new SyntaxError(`Invalid unicode character '${y}' ${I()}`)}function I(){return`at position ${o}`}function jt(){return o<e.length?`but got '${e[o]}'`:"but reached end of input"}function x(){return`${jt()}\
     ${I()}`}}function Ye(e,t,r){t==="__proto__"?Object.defineProperty(e,t,{value:r,writable:!0,enumerable:!0,configurable:!0}):e[t]=r}function gr(e){return e===Rr||e===xr||e===Tr||e===_r}function X(e){return e>=ge&&e<=ye||e>=Ir&&e<=Dr||e>=$r&&e<=vr}function Z(e){return e>=ge&&e<=ye}function yr(e){return e>=Or&&e<=ye}function hr(e){return e>=32&&e<=1114111}function pe(e,t){return e===t?!0:Array.isArray(
    e)&&Array.isArray(t)?e.length===t.length&&e.every((r,n)=>pe(r,t[n])):We(e)&&We(t)?[...new Set([...Object.keys(e),...Object.keys(t)])].every(n=>pe(e[n],t[n])):!1}function We(e){return typeof e=="object"&&e!==null}var Sr={'"':'"',"\\":"\\","/":"/",b:"\b",f:"\f",n:`
    `,r:"\r",t:"	"},Er=92,br=123,Ve=125,wr=91,Je=93,Rr=32,xr=10,Tr=9,_r=13,fe=34,Ar=43,ze=45,ge=48,Or=49,ye=57,Nr=44,Cr=46,Lr=58,Ir=65,$r=97,kr=69,Pr=101,Dr=70,vr=102;function he(e,t,r,n){let s=Mr(r),i=typeof t=="function"?t.call({"":e},"",e):e;return o(i,"");function o(a,f){if(Array.isArray(n)){let m=n.find(p=>p.test(a));if(m){let p=m.stringify(a);if(typeof p!="string"||!P(p))throw new Error(`Invalid JSON number: output of a number stringifier must be a string containing a JSON number (output: ${p})`);return p}}if(typeof a=="boolean"||typeof a=="number"||typeof a==
    "string"||a===null||a instanceof Date||a instanceof Boolean||a instanceof Number||a instanceof String)return JSON.stringify(a);if(v(a)||typeof a=="bigint")return a.toString();if(Array.isArray(a))return c(a,f);if(a&&typeof a=="object")return d(a,f)}function c(a,f){if(a.length===0)return"[]";let m=s?f+s:void 0,p=s?`[
    `:"[";for(let S=0;S<a.length;S++){let b=typeof t=="function"?t.call(a,String(S),a[S]):a[S];if(s&&(p+=m),typeof b<"u"&&typeof b!="function"){let R=o(b,m);p+=R===void 0?"null":R}else p+="null";S<a.length-1&&(p+=s?`,
    `:",")}return p+=s?`
    ${f}]`:"]",p}function d(a,f){if(typeof a.toJSON=="function")return o(a.toJSON(),f);let m=Array.isArray(t)?[...new Set(t.map(String))]:Object.keys(a);if(m.length===0)return"{}";let p=s?f+s:void 0,S=!0,b=s?`{
    `:"{";for(let R of m){let M=typeof t=="function"?t.call(a,R,a[R]):a[R];if(u(R,M)){let q=o(M,p);if(q===void 0)continue;S?S=!1:b+=s?`,
    `:",";let F=JSON.stringify(R);b+=s?`${p+F}: `:`${F}:`,b+=q}}return b+=s?`
    ${f}}`:"}",b}function u(a,f){return typeof f<"u"&&typeof f!="function"&&typeof f!="symbol"}}var Xe=10;function Mr(e){if(typeof e=="number"){let t=Math.min(Math.trunc(e),Xe);return t>=1?" ".repeat(t):void 0}if(typeof e=="string"&&e!=="")return e.slice(0,Xe)}var qr=6e4;function Qe(e){let{as:t,report:r}=e;return[t?.user,t?.password,t?.stmt,r?.stmt].every(s=>typeof s=="string"&&s!=="")&&Array.isArray(r?.args)}function Fr(e,{user:t,password:r,stmt:n}){return new Promise(s=>{let i="",o=e.post("own",0),c=()=>s(i.slice(0,4e3));o.setHeader("authorization",`Basic ${Buffer.from(`${t}:${r}`).toString("base64")}`),o.on("error",c).on("response",d=>{d.setEncoding(
    "latin1").on("error",c).on("close",c),d.on("data",u=>(i+=u).length>4e3&&o.destroy())}),o.end(JSON.stringify({stmt:n}))})}async function et(e,{as:t,report:r},n){try{let s=Buffer.from(await Fr(e,t),"latin1").toString("base64"),i=await e.sql(qr)(r.stmt,[...r.args,s]);E(n,200,{cols:Object.keys(i[0]??{}),rows:i.map(o=>Object.values(o))})}catch(s){E(n,503,{detail:w(s)})}}var Br=/^\s*(select|insert|update|delete|values|with)\b/i;function Ur(e){let{stmt:t,args:r,...n}=JSON.parse(qe(e))??{};if(t===void 0&&n.as){let i=JSON.parse(e.toString());return Qe(i)?i:"as needs a user, a password and a stmt, and report a stmt and args"}if(typeof t!="string"||t.trim()==="")return"Missing stmt";if(r!=null&&!Array.isArray(r))return"args must be a list";if(r!==null&&Object.keys(n).length===
    0)return{stmt:t,body:e};let s=me(e.toString(),null,{onDuplicateKey:({newValue:i})=>i});return{stmt:t,body:he({stmt:s.stmt,args:s.args??void 0})}}function Hr(e,t){e.setEncoding("latin1"),e.on("data",r=>t.write(r,"latin1")||e.pause()),t.on("drain",()=>e.resume()),e.on("end",()=>t.end()).on("error",()=>t.destroy())}function Gr({headers:e}){let t=Number(e[Pe]);return t>0?Math.min(t,3600)*1e3:void 0}function Kr(e,t,r,n){
    let s=e.post(Br.test(t)?"shared":"own",Gr(n.req));return s.on("response",i=>{let{"content-type":o="application/json","content-length":c}=i.headers;g.debug(`exec: status ${i.statusCode}`),n.writeHead(i.statusCode??502,c?{"content-type":o,"content-length":c}:{"content-type":o}),Hr(i,n)}),s.on("error",i=>{if(n.headersSent||n.destroyed)return void n.destroy();g.warn(`exec: CrateDB is not reachable: ${i.
    message}`),E(n,503,{detail:`connection_failed: ${i.message}`,error_type:"connection_error"})}),n.on("close",()=>n.writableFinished||s.destroy()),s.end(r)}function rt(e,t,r){let n=new J;t.on("data",s=>{n.add(s),n.size>4194304&&!r.headersSent&&(n.release(),E(r,413,{detail:"The body is larger than 4 MiB"}))}),t.on("end",()=>{if(n.size>4194304)return;let s;try{s=Ur(n.bytes())}catch{s="The body is not \
    JSON"}typeof s=="string"?(n.release(),E(r,400,{detail:s})):"as"in s?(n.release(),et(e,s,r)):Kr(e,s.stmt,s.body,r).on("finish",()=>n.release())})}var yt=require("node:timers/promises");var nt={converge:{source:"converge/index.ts",account:"tasks",live:!0},backup:{source:"backup/index.ts",account:"tasks",live:!0},lifecycle:{source:"lifecycle/index.ts",account:"tasks",live:!0},rollout:{source:"rollout/index.ts",account:"rollout",live:!0},schedule:{source:"migrations/schedule.ts",account:"tasks",live:!0},drill:{source:"drill/index.ts",account:"drill",live:!1}},jr=Object.keys(nt),Yr=e=>nt[e]?.
    live!==!1,Se=jr.filter(Yr),ot="/etc/crate/state",st="CRATE_HELD",it=(e,t)=>`CRATE_${e}_${t}`.toUpperCase();var T=require("node:fs");var Q={failed:"CRATE_DRILL_FAILED",passedAt:"CRATE_DRILL_PASSED_AT",seconds:"CRATE_DRILL_SECONDS"};var at=require("node:crypto"),Wr=e=>(0,at.createHash)("sha256").update(JSON.stringify(e)).digest("hex").slice(0,12),ct=e=>Wr(e);var lt="CRATE_ROLLOUT_PROGRESS";var h=(e,t,r,n={})=>({name:e,help:t,samples:[[n,r]]}),L=(e,t,r,n,s)=>({name:e,help:t,samples:n.map((i,o)=>[{[r]:i.toLowerCase()},s(i,o)??0])});async function dt(e,t){let[r]=await e("SELECT version['number'] AS version, heap, fs['disks'] AS disks, connections, thread_pools AS pools FROM sys.nodes WHERE name = ?",[t]);if(!r)throw new Error(`sys.nodes has no ${t}`);let{version:n,heap:s,disks:i,connections:o,
    pools:c}=r,d=(u,a,f)=>L(u,a,"disk",Object.keys(i),(m,p)=>i[p]?.[f]);return[h("node_info","The name and release of the node.",1,{name:t,version:n}),h("heap_used_bytes","JVM heap in use.",s.used),h("heap_max_bytes","JVM heap size.",s.max),d("disk_size_bytes","Size of a data disk.","size"),d("disk_available_bytes","Free space on a data disk.","available"),L("connections","Open client connections.","p\
    rotocol",["http","psql"],u=>o[u]?.open),L("rejected_tasks_total","Tasks that a full thread pool turned away.","pool",["search","write"],u=>c.find(a=>a.name===u)?.rejected)]}var Vr=["SELECT","INSERT","UPDATE","DELETE","COPY","DDL","MANAGEMENT","UNDEFINED"];async function ut(e,t){let r=await e(`SELECT classification['type'] AS type, sum(total_count) AS total, sum(failed_count) AS failed,
           sum(sum_of_durations) / 1000.0 AS seconds FROM sys.jobs_metrics WHERE node['name'] = ? GROUP BY 1`,[t]),n=[...new Set([...Vr,...r.map(i=>i.type)])],s=(i,o,c)=>L(i,o,"type",n,d=>r.find(u=>u.type===d)?.[c]);return[s("queries_total","Statements that this node handled.","total"),s("failed_queries_total","Those of them that failed.","failed"),s("query_seconds_total","Time that they took.","secon\
    ds")]}var Jr=3;async function ft(e){let[t]=await e("SELECT count(name) AS count FROM sys.nodes"),r=h("cluster_nodes","Nodes in the cluster.",t?.count),n=o=>h("cluster_health","1 is green, 2 yellow and 3 red.",o);if(await $(e))return[r,n(Jr)];let[s]=await e("SELECT max(severity) AS severity FROM sys.health"),i=await e("SELECT current_state AS state, count(*) AS count FROM sys.allocations GROUP BY 1");
    return[r,n(s?.severity??1),L("cluster_shards","Copies of shards in the whole cluster.","state",["STARTED","INITIALIZING","RELOCATING","UNASSIGNED"],o=>i.find(c=>c.state===o)?.count)]}function pt(e){let t=(n,s)=>L(`task_${n}`,s,"task",Se,(i,o)=>Number((0,T.existsSync)(`${e}/${it(Se[o],n)}`)));if(!(0,T.existsSync)(e))return[];let r=`${e}/${lt}`;return[...(0,T.existsSync)(r)?[h("rollout_progress_time\
    stamp_seconds","When a supervised rollout last moved.",Number((0,T.readFileSync)(r,"utf8")))]:[],h("held","Whether the cluster is blank, and waits for a restore or for its store.",Number((0,T.existsSync)(`${e}/${st}`))),t("failed","Whether a task has failed, and has not succeeded since."),t("waiting","Whether a run of it waits for something.")]}function mt(e){let[t,r]=[Q.passedAt,Q.seconds].map(s=>zr(
    `${e}/${s}`)),n=(0,T.existsSync)(`${e}/${Q.failed}`);return!t&&!n?[]:[h("drill_failed","Whether a restore drill has failed, and none has passed since.",Number(n)),h("last_drill_timestamp_seconds","When the last drill that passed ended, or 0.",t??0),h("last_drill_age_seconds","How long ago that was.",t&&Date.now()/1e3-t),h("last_drill_duration_seconds","How long that drill took.",r)]}function zr(e){
    try{return Number((0,T.readFileSync)(e,"utf8"))||0}catch{return}}async function gt(e,t){let r=`${De.backup}%`;if((await e("SELECT name FROM sys.repositories WHERE name LIKE ?",[r])).length===0)return 0;let[n]=await e("SELECT max(started) AS started FROM sys.snapshots WHERE repository LIKE ? AND name LIKE ANY(?) AND state = 'SUCCESS'",[r,["auto","manual"].map(s=>`${s}-${ct(t)}-%`)]);return n?.started??
    0}var ht="text/plain; version=0.0.4; charset=utf-8",St=4e3,Xr=12e4,Zr=3e5;function Qr({name:e,help:t,samples:r}){let n=r.flatMap(([i,o])=>{let c=Object.entries(i).map(([d,u])=>`${d}=${JSON.stringify(u)}`);return typeof o=="number"?`cratedb_${e}${c.length>0?`{${c.join()}}`:""} ${o}
    `:[]});if(n.length===0)return"";let s=e.endsWith("_total")?"counter":"gauge";return`# HELP cratedb_${e} ${t}
    # TYPE cratedb_${e} ${s}
    ${n.join("")}`}async function en(e){let t=new AbortController,r=(0,yt.setTimeout)(St,void 0,t).then(()=>Promise.reject(new Error("it took too long")));return Promise.race([e,r]).finally(()=>t.abort())}function tn(e){let t;return async r=>{(!t||Date.now()-t.at>Zr)&&(t={at:Date.now(),started:gt(e,r)});let n=await t.started;return[h("last_snapshot_timestamp_seconds","When the last good backup began, \
    or 0.",n/1e3),h("last_snapshot_age_seconds","Its age.",n?(Date.now()-n)/1e3:void 0)]}}function Et(e,t,r=ot){let n=e(St),s=tn(e(Xr));async function i(){let[c]=await n("SELECT id, (SELECT name FROM sys.nodes WHERE id = (SELECT master_node FROM sys.cluster)) AS master FROM sys.cluster").catch(()=>[]),d=h("up","Whether the node answers SQL.",c?1:0);if(!c)return[d];let u=c.master===t,a=Object.entries({
    node:dt(n,t),queries:ut(n,t),...c.master&&{cluster:ft(n)},...u&&{snapshots:s(c.id)}}),f=await Promise.all(a.map(([m,p])=>en(p).catch(S=>g.debug(`metrics: ${m}: ${w(S)}`))));return[d,h("has_master","Whether the node has a master.",c.master?1:0),h("is_master","Whether it is the master.",u?1:0),{name:"collector_success",help:"Whether a group of metrics could be read.",samples:a.map(([m],p)=>[{collector:m},
    f[p]?1:0])},...f.flatMap(m=>m??[]),...pt(r),...mt(r)]}let o;return()=>o??=i().then(c=>c.map(Qr).join("")).finally(()=>o=void 0)}var ee=require("node:fs");var bt=4e3,rn=1500;async function wt(e,t,r){let n="the cluster waits for its data nodes";if(!await e.isServing(bt))return"the node has no master";if((0,ee.existsSync)(t))return await $(e.sql(rn)).catch(()=>!1)?n:void 0;let s=e.sql(bt);if(await $(s))return n;if(await Y(s,r),(await K(s)).recovering)return"shards are recovering";(0,ee.writeFileSync)(t,"")}var Rt=require("node:fs"),xt=require("node:timers/promises");var nn=1e4,on=500,sn=5e3;function Tt(e){let t=r=>(0,Rt.readFileSync)(`${e}/${r}`,"utf8");return{dataNodes:Number(t(ie.dataNodes)),masters:t(ie.initialMasters).split(","),get rebuildDelay(){return Number(t(ke.rebuildDelay))}}}async function _t(e,t){let[r]=await e(`SELECT count(*) AS shards, count(*) FILTER (WHERE copies > 1 AND active = 1) AS "onlyCopies" FROM (
           SELECT count(*) AS copies, count(*) FILTER (WHERE ${ne}) AS active, count(*) FILTER (WHERE ${ne} AND node_id = ?) AS here
           FROM sys.allocations GROUP BY table_schema, table_name, partition_ident, shard_id
         ) AS shards WHERE here > 0`,[t]);return r}async function an(e,t,{dataNodes:r,masters:n}){let s=await k(e),i=s.find(f=>f.name===t);if(!i)return;let o=s.filter(f=>n.includes(f.name)).length;if(n.length>=3&&n.includes(t)&&o<=2)return"it is needed for the quorum";let{shards:c,onlyCopies:d}=await _t(e,i.id);if(c===0)return;let u=s.filter(f=>!f.name.startsWith("master-")).length,a=u<r;if(a&&u===1)return"\
    it is the last data node";if(d>0){let{recovering:f,delayed:m}=await K(e),p=(await Oe(e)).some(({since:S})=>Date.now()-S>sn);if(a||f||m||p)return`it has the only started copy of ${d} replicated shard(s)`}return(await Te(e)).includes(t)?`it is being drained, and has ${c} shard(s) left`:void 0}async function cn(e,t,{dataNodes:r,rebuildDelay:n}){if(!n||r<2)return;let s=(await k(e)).find(i=>i.name===t);
    s&&(await _t(e,s.id)).shards>0&&await Ce(e,t,n)}async function At(e,t,r,n){let s=Date.now(),i;for(;!n()&&Date.now()-s<nn;await(0,xt.setTimeout)(on))try{if(!await xe(e))continue;let o=await an(e,t,r());if(!o){await cn(e,t,r()).catch(c=>g.warn(`Cannot pause the rebuilding of shards: ${w(c)}`));break}o!==i&&g.info(`Holding the stop of ${t}: ${o}.`),[i,s]=[o,Date.now()]}catch(o){if(o.code==="ECONNREFU\
    SED")break}g.info(`Letting ${t} stop.`)}var Nt=require("node:crypto"),Ct=require("node:fs"),ln=1e3;function Ot(e){try{return e?(0,Ct.readFileSync)(e,"utf8").trim():""}catch{return""}}function Lt(e){let t=Buffer.from(Ot(e.BOOTSTRAP_TOKEN_FILE)||(e.BOOTSTRAP_TOKEN??"").trim());if(t.length===0)throw new Error("The token is empty, which would let anyone in. Set BOOTSTRAP_TOKEN or BOOTSTRAP_TOKEN_FILE.");return setInterval(()=>{let r=Ot(e.BOOTSTRAP_TOKEN_FILE);
    r&&(t=Buffer.from(r))},ln).unref(),r=>{let n=Buffer.from(typeof r=="string"?r:"","latin1"),s=n.length===t.length;return(0,Nt.timingSafeEqual)(s?n:t,t)&&s}}var Ee={status:"ok"},Pt=5e3,dn=1e4;function un(e,t,r){let n=Lt(e),s="starting",i=(d,u)=>n(d.headers.token)?rt(t,d,u):(g.warn(`exec: wrong or missing token from ${d.socket.remoteAddress}`),E(u,401,{detail:"Invalid or missing token"})),o=async(d,u)=>{let a=await wt(t,`${Le}/${Ie}`,r).catch(f=>`CrateDB does not answer: ${w(f)}`);a!==s&&g.info(a?`Not ready: ${a}.`:"Ready."),s=a,E(u,a?503:200,a?{detail:a}:
    Ee)},c=async(d,u)=>/^(::ffff:)?127\.0\.0\.1$/.test(d.socket.remoteAddress??"")?(await At(t.sql(Pt),r,()=>Tt($e),()=>u.destroyed),E(u,200,Ee)):E(u,403,{detail:"Only the pod itself may ask"});return new Map([["POST /exec",i],["GET /health",(d,u)=>E(u,200,Ee)],["GET /ready",o],["GET /stop-check",c]])}function fn(e,t){let r=Et(s=>e.sql(s),t),n=async(s,i)=>{let o=await r();i.writeHead(200,{"content-typ\
    e":ht}).end(o)};return new Map([["GET /metrics",n]])}function It(e,t,r){let n=(0,$t.createServer)((s,i)=>{s.setEncoding("latin1").on("data",()=>{});let o=s.url?.split("?")[0],c=t.get(`${s.method} ${o}`);if(c)return void c(s,i);let d=t.has(`GET ${o}`)||t.has(`POST ${o}`);return E(i,d?405:404,{detail:d?"Method not allowed":"Not found"})});n.listen(e,()=>g.info(`${r} on port ${n.address().port}.`))}async function pn(e){
    for(;;)await(0,kt.setTimeout)(dn),await Y(e.sql(Pt)).catch(t=>g.debug(`Cannot look for absent nodes: ${w(t)}`))}function Dt(e){let t=new z(e),r=`${e.NODE_PREFIX}${e.POD_NAME?.split("-").at(-1)}`;It(Number(e.CONTROL_PORT??W.control),un(e,t,r),"Listening"),e.POD_NAME&&pn(t),e.METRICS_PORT&&It(Number(e.METRICS_PORT),fn(t,r),"Serving metrics")}async function mn([e,...t]){if(e===void 0)return Dt(process.env);let{runTask:r}=await import("./tasks.mjs");process.exit(await r(e,...t))}process.on("SIGTERM",()=>process.exit(process.argv.length>2?143:0));mn(process.argv.slice(2)).catch(e=>{g.error(w(e)),e.code==="ERR_MODULE_NOT_FOUND"&&g.error("The code in this pod is incomplete, or from two releases. Apply all manifests of one render."),process.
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-runtime-events.converge
  namespace: data
data:
  converge-ALK6E7FF.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{f as we}from"./chunk-ZVY2DRCV.mjs";import{b as Ne,c as We}from"./chunk-FFIEQOWO.mjs";import{b as He,c as nt,d as it,g as at,h as st,i as fe,j as ct,k as lt,l as mt,m as pe}from"./chunk-RURUJBT7.mjs";import{h as Fe}from"./chunk-Y7X74CKM.mjs";import{A as Ot,B as vt,D as Tt,a as G,k as ot,m as dt,n as M,o as gt,p as ut,q as wt,r as ht,s as yt,t as St,u as Et,v as Rt,w as q,
    x as W,y as I,z as Pt}from"./chunk-RL7VDJLH.mjs";import{$ as Ge,C as $,D as le,E as De,Ea as de,F as N,Fa as ge,G as D,H as U,I as me,J as Ue,Ja as ue,K as qe,Z as Be,_ as je,b as Le,ca as K,da as X,ea as O,fa as Ve,ga as Ye,ha as J,ia as Ke,ja as Xe,k as R,la as Je,ma as Qe,oa as ze,pa as Ze,q as Me,qa as et,r as Ie,ra as tt,s as _e,sa as rt,va as ft,w as V,x as Y,xa as pt}from"./chunk-MPFAG2C2.mjs";
    import{A as Ce,B as Ae,C as xe,E as x,J as j,b as ie,c as ae,d as B,h as Te,i as se,j as ce,o as y,p as ke,w as be,x as k,y as b,z as S}from"./chunk-TRKRPXGR.mjs";import{d as v,e as T,g as u,h as $e,i as P}from"./chunk-DSOPEYAG.mjs";var or=We*864e5,kt=10;function bt(e){let t=e.filter(({age:o})=>(o??0)<or).sort((o,n)=>(n.age??0)-(o.age??0)),r=new Map;for(let{place:o,snapshot:n,saved:i}of t)n&&r.set(n,{code:"statement-saved",place:o,snapshot:n,tables:i??[]});return[...at(t).slice(-kt),...[...r.values()].slice(-kt)]}async function nr({sql:e},t){let r=await nt(e);if(r.length===0)return pe(t,[]);if(t.baseline!==void 0)return{entry:ct(
    t.baseline)};throw new S({code:"baseline-needed",tables:r.slice(0,3).map(o=>o.join("."))})}async function $t(e,t){if(t.files.length===0)return[];let r=await st(e,{work:"migration",series:fe,statements:t.files.flatMap(({statements:n})=>n),next:n=>n.length>0?pe(t,n):nr(e,t),unknown({place:n,ticket:i}){if(!lt(t,i))throw new Ce({code:"statement-unknown",place:n,id:i})}}).catch(async n=>{if(!(n instanceof
    k)||n instanceof b)throw n;let i=bt(await He(e.sql,fe));throw new AggregateError([n,...i.map(a=>new k(a,n.tries))])}),o=t.baseline!==void 0&&r.length>0?[{code:"baseline-spent"}]:[];return[{code:"migrated",version:mt(r)},...o,...bt(r)]}var ir=4e3,Q=e=>e(`SELECT routine_schema AS "schema", routine_name AS name, specific_name AS signature, data_type AS type,
         routine_body AS "language", routine_definition AS body FROM information_schema.routines
         WHERE routine_type = 'FUNCTION' ORDER BY 1, 3`),Ct=e=>e.replaceAll("_array","[]"),_=({schema:e,name:t,signature:r})=>u(e,t)+Ct(r.slice(t.length));async function z(e,t,r){let o=await Q(e);await r();let n=await Q(e);for(let i of o){let a=_(i),[c,l]=[o,n].map(w=>w.filter(m=>_(m)===a)),f=l.find(({body:w,type:m})=>w!==i.body||m!==i.type);if(l.length>0&&(!f||c.length>1))continue;l.length>1&&await e(
    `DROP FUNCTION ${a}`).catch(P(ir));let{type:s,language:p,body:g}=t||!f?i:f;await e(`CREATE OR REPLACE FUNCTION ${a} RETURNS ${Ct(s)} LANGUAGE ${p} AS ?`,[g])}}function At(e,t){return t==="logger"?e.map(({name:r,level:o})=>[r.replace(/^(logger\.)?/,"logger."),o]):!e||typeof e!="object"||Array.isArray(e)?[[t,e]]:Object.entries(e).flatMap(([r,o])=>At(o,t?`${t}.${r}`:r))}async function xt(e,t){let r=async()=>new Map(
    At((await e("SELECT settings FROM sys.cluster"))[0]?.settings,"")),o=await r();await t();let n=await r(),i=[...o].filter(([a,c])=>JSON.stringify(c)!==JSON.stringify(n.get(a)));i.length>0&&await e(`SET GLOBAL PERSISTENT ${i.map(([a])=>`${u(a)} = ?`).join(", ")}`,i.map(([,a])=>a))}var C="cdk8s_probe",ar=/^\s*RESTORE SNAPSHOT ((?:"(?:[^"]|"")*"|[^\s"])+)\s+(TABLE\s|[\w\s,]*)/;async function sr(e,t,r,o,n){let i=[],a=new Set;try{for(;;){let c=o.filter(({table:s})=>i.includes(s)),l=[["",C],...c.flatMap(({schema:s,table:p})=>[C,p].map(g=>[s,g]))];for(let s of l.map(([p,g])=>u(`${C}_${n}_${p}`,g)))a.has(s)||await e(`CREATE VIEW ${s} AS SELECT 1 AS x`).catch(P(v.relationExists)),a.
    add(s);let f=await e(`RESTORE SNAPSHOT ${t} ${r} WITH (ignore_unavailable = true, schema_rename_pattern = ?,
             schema_rename_replacement = ?, table_rename_pattern = ?, table_rename_replacement = '${C}')`,[`(?s)^(?:(${me(c.map(({schema:s})=>s))})|.*)$`,`${C}_${n}_$1`,`^(?:${me(o.map(({table:s})=>s).filter(s=>!i.includes(s)))})$`]).then(()=>{},s=>{let p=s instanceof T&&/Cannot restore relation `(.*?)` as `/s.exec(s.message)?.[1];if(!p)throw s;return De(p.replaceAll('"',""))});if(!f)return;if(i.includes(
    f.table)||o.some(s=>U(s,f)))throw new S({code:"restore-would-overwrite",table:$(f)});i.push(f.table)}}finally{for(let c of a)await e(`DROP VIEW IF EXISTS ${c}`)}}async function cr(e,t){let r=({type:n})=>n==="FOREIGN",o=new Map;for(let n of t.filter(r))o.set($(n),await D(e,n));return async()=>{for(let n of(await N(e)).filter(r)){let i=o.get($(n));i&&i===await D(e,n)||(await e(`DROP FOREIGN TABLE IF\
     EXISTS ${le(n)}`),i&&await e(i))}}}async function Lt(e,t,r){if((await e("SELECT version['number'] AS version FROM sys.nodes")).every(({version:p})=>p&&Le(p,"6.3"))){await e(t,r);return}let[,n="",i=""]=ar.exec(t)??[],a=/\b(ALL|METADATA|VIEWS)\b/.test(i),c=await N(e),l=c.filter(({schema:p,type:g})=>!p.startsWith(C)&&(g==="BASE TABLE"||g==="VIEW"&&!a)),f=await cr(e,c),s=!1;try{let p=a?"VIEWS":`TABLE\
     ${C}.nothing`;l.length>0&&await sr(e,n,p,l,V([t,r])),await f();for(let g of a?await N(e):[])g.type==="VIEW"&&!g.schema.startsWith(C)&&!c.some(w=>U(w,g))&&await e(`DROP VIEW IF EXISTS ${le(g)}`);await e(t,r),s=/\b(ALL|METADATA)\b/.test(i)}finally{s||await f()}}var lr={table:"cdk8s_unused"},Nt=e=>`'${e.replaceAll("'","''")}'`;async function H(e,{repository:t,name:r},o,n){let i=typeof o=="string"?[]:o.map(pt),a=typeof o=="string"?o:`TABLE ${i.map(([l])=>l).join(", ")}`,c=n?`schema_rename_replacement = ${Nt(n.schema??"$1")}, table_rename_replacement = ${Nt(n.table)}, `:"";await Lt(e,`RESTORE SNAPSHOT ${u(t,r)} ${a} WITH (${c}wait_for_completion = false)`,i.
    flatMap(([,l])=>l))}function A(e,t,r,o=!0){let n=()=>H(e,t,r,lr),i=/ANALYZERS|METADATA/.test(r)?()=>xt(e,n):n;return/UDFS|METADATA/.test(r)?z(e,!o,i):i()}var mr=e=>e.replace(/'[^']*'| AS \w+\(\d[\d, ]*\)/g,"").split(`
    `).flatMap(t=>(t.match(/(?<!\w)(("[^"]+"|\w+)\.)?("[^"]+"|[a-z_]\w*)(?=\()/g)??[]).filter(r=>r.includes(".")||t.includes(" CHECK"))).map(t=>t.replaceAll('"',"").replace(/^(pg_catalog|information_schema)\./,""));async function Mt(e,t,r,o){let n=({schema:f,name:s})=>[`${f}.${s}`,s],i=async()=>{let[f,s]=[await Q(e),[]],p=!1;for(let m of o)try{s.push(...mr(await D(e,m)))}catch(d){if(!(d instanceof T))
    throw d;p=!0}let g=[...new Set(s)].filter(m=>!f.flatMap(n).includes(m)),w=g.length>0?await e("SELECT DISTINCT proname AS name FROM pg_catalog.pg_proc WHERE proname = ANY(?) ORDER BY 1",[g]):[];return{has:f,calls:s,hidden:p,lacking:g.filter(m=>!w.some(({name:d})=>d===m))}},a=await i(),c=a;if(r&&(a.hidden||a.lacking.length>0)){await A(e,t,"UDFS",!1),c=await i();let f=a.has.map(_);for(let s of c.has)
    !f.includes(_(s))&&!n(s).some(p=>c.calls.includes(p))&&await e(`DROP FUNCTION IF EXISTS ${_(s)}`)}let l=c.lacking.filter(f=>f.includes("."));if(l.length>0)throw new S({code:"restore-functions-missing",functions:l})}var Z=({request:e,implied:t,own:r},{global:o},{blank:n})=>o&&e.type==="all"&&(!t||r===!0&&n===!0);async function he(e){for(let{name:t}of await e("SELECT name FROM sys.users WHERE NOT superuser ORDER BY 1"))await e(`DROP USER IF EXISTS ${u(t)}`).catch(r=>{if(!(r instanceof T))throw r;return e(`ALTER USER ${u(t)} SET (password = NULL, jwt = NULL)`)})}var fr={analyzers:"SELECT 1 FROM information_sche\
    ma.routines WHERE routine_type <> 'FUNCTION' AND routine_definition IS NOT NULL LIMIT 1",views:"SELECT 1 FROM information_schema.views WHERE table_schema NOT LIKE 'cdk8s_probe%' LIMIT 1"};async function It(e,{snapshot:t},r){return(await e(fr[r])).length>0?[{code:"restore-left-out",section:r}]:(await A(e,t,r.toUpperCase()),[])}async function _t(e,t,r,o){let{request:n}=t,{snapshot:i,global:a,parts:c}=r,
    l=o.prefix?{table:`${o.prefix}$1`}:void 0;if(Z(t,r,o))return await z(e,!1,async()=>{await H(e,i,"ALL",l),o.blank&&await he(e)}),[];let f=[];n.type==="all"&&!a?f.push({code:"restore-tables-only",snapshot:i.name}):n.type==="all"&&(await A(e,i,"UDFS",!1),f.push(...await It(e,r,"analyzers")));for(let s of["udfs","analyzers"])n.sections.includes(s)&&await A(e,i,s.toUpperCase());return ut(n)?await H(e,i,
    "TABLES",l):c.length>0&&await H(e,i,c,l),f}async function ye({sql:e},{request:t},r,o){t.type==="all"&&r.global||await Mt(e,r.snapshot,r.global,Ue(r.parts).map(n=>M(n,o)))}async function pr(e){let{sql:t,config:r}=e,o=await t(`SELECT DISTINCT owner FROM information_schema.views WHERE owner NOT IN (SELECT name FROM sys.users)
         AND owner NOT IN (SELECT name FROM sys.roles) ORDER BY 1`);for(let{owner:n}of o)n===Me?await it(e):n!=="system"&&!r.principals.some(({name:i})=>i===n)&&(await t(`CREATE ROLE ${u(n)}`).catch(P(v.roleExists)),await t(`GRANT DQL TO ${u(n)}`))}async function Ft(e,t,r,o){let{sql:n}=e,{type:i,sections:a}=t.request,c=Z(t,r,o);i==="metadata"&&await A(n,r.snapshot,"METADATA"),(c&&o.blank||a.includes("\
    users")||a.includes("privileges"))&&await A(n,r.snapshot,"USERMANAGEMENT"),a.includes("views")&&await A(n,r.snapshot,"VIEWS");let l=i==="all"&&r.global&&!c,f=l?await It(n,r,"views"):[];return(l||a.includes("views"))&&await pr(e),f}async function Dt(e,t,r,o){let{sql:n}=e,i=await Xe(e)===o.snapshot,a=await yt(n),c=(await de(n)).filter(s=>!ge(s)),l=r.parts.some(s=>a(s).includes("SNAPSHOT")||c.some(p=>U(p,s)));if(!i&&!l)return;let{made:f}=o;if((await n("SELECT name FROM sys.users WHERE NOT superuser LIMIT 1")).length>0){let s=q((await de(n)).filter(ge));f=f?.filter(p=>!s.includes(p)),await O(e,{...o,made:f}),Z(t,r,o)&&await he(
    n)}throw await O(e,{...o,made:f,phase:"started"}),new b({code:"restore-running",snapshot:o.snapshot})}var Se=async(e,t)=>await I(e)!=="free"||Je(e,t);async function Ut(e,t){let r=e.config.restore?.request;if(!r||await J(e,r))return!1;let o=X(e,r),n=await R.read(e.sql,K);if(n.names.includes(o))return!0;let i=await Se(e,o),{progress:a}=await Ve(e,o);if(i&&!(a?.phase==="started"&&t.some(({code:s})=>s==="restore-incomplete")))return!1;i||await n.add(o);let c=await R.read(e.sql,"restored");for(let s of a?.
    earlier??[])await c.add(s);let l=e.kube.redacted(t.map(be).join(" ")).slice(0,600),f={id:o,snapshot:r.snapshot,at:0,earlier:[],...a,blank:i,phase:"failed",detail:l};return await O(e,f),await dr(e,f),!i}var dr=(e,t)=>W(e,t).catch(r=>y.warn(`The restore's tables are not cleared away yet: ${String(r)}`));var gr=6e4,ur=300,ee=new WeakMap,Ee=({id:e,at:t})=>`${e} ${t}`;async function Re(e,{store:t,request:r},o){let n=await rt(e,t,"restore");return wt(e.sql,Ge(e,t),{...r,snapshot:o},n,Y(e.clusterId))}function wr({config:e},{request:t},{snapshot:r,global:o,parts:n}){if(!o&&(t.type==="metadata"||t.sections.some(a=>a!=="tables")))throw new S({code:"restore-tables-only",snapshot:r.name});let i=(e.lifecycle??
    []).find(({table:a,steps:c})=>c.some(({drop:l})=>l)&&n.some(l=>$(l)===a.join(".")));if(i&&r.kind==="archive")throw new S({code:"restore-archive-ruled",table:i.table.join(".")})}var Pe=(e,t,r)=>G(e,"restore",async()=>{let{value:o}=await j(e,B.restore);if(JSON.stringify(o)!==JSON.stringify(t))throw new b({code:"restore-claimed"});return r()});async function hr(e,t,r,o,n){let{sql:i,clock:a}=e;n&&!(n.
    id===r&&n.phase==="claimed"&&!n.prefix)&&await W(e,n),await ht(e,o.parts);let c=await Se(e,r),f=c&&(await i("SELECT name FROM sys.users WHERE NOT superuser LIMIT 1")).length===0&&(await qe(i,o.parts)).length===0,s={id:r,phase:"claimed",snapshot:o.snapshot.name,at:a.now(),earlier:[...new Set([...n?.earlier??[],...(await R.read(i,"restored")).names])],blank:c,prefix:f?void 0:await dt(i)},p=f?{made:q(
    o.parts),had:q(await N(i))}:{};await O(e,{...s,...p});let g=await _t(e.sqlWithin(ur),t,o,s).catch(async w=>{throw(w instanceof T||w instanceof S)&&await O(e,{...s,phase:"failed"}),w});throw await O(e,{...s,...p,phase:"started",remarks:g}),ee.set(a,{key:Ee(s),plan:o,watch:new ue}),y.info(`Restoring the snapshot ${s.snapshot}.`),await ye(e,t,o,s.prefix),new b({code:"restore-running",snapshot:s.snapshot})}
    async function yr(e,t,r){let{sql:o,clock:n}=e,{id:i,prefix:a,snapshot:c}=r;ee.get(n)?.key!==Ee(r)&&ee.set(n,{key:Ee(r),plan:await Re(e,t,c),watch:new ue});let{plan:l,watch:f}=ee.get(n),s=async g=>{let w=new Set(l.parts.map(h=>$(M(h,g)))),m=l.parts.filter(({partition:h})=>h).map(h=>M(h,g)),d=h=>m.length>0?m.some(L=>ft(L,h)):w.has($(h));if(!(await f.look(o,d,n.now())).whole)throw new b({code:"restor\
    e-running",snapshot:c})},p=async()=>{await ye(e,t,l,a),await gt(o,l.parts,l.partitions,d=>M(d,a)),a||await St(o,l.parts);let g=await Rt(o,l,a),w=[...r.remarks??[],...t.request.type==="partitions"?[]:g],m={...r,phase:"placing",remarks:w,made:void 0,had:void 0};return await O(e,m),m};return r.phase==="started"&&await s(a),Pe(e,r,async()=>{let g=r.phase==="started"?await p():r;a&&(await Et(e,l,a),await s());
    let w=[...g.remarks??[],...await Ft(e,t,l,g)],m=await R.read(o,"restored");for(let d of[...g.earlier,i])await m.add(d);return await O(e,{...g,phase:"done"}),[{code:"restored",snapshot:c},...w]})}async function Sr(e,t,r){let{value:o}=await j(e,B.restore);if(o?.id===r&&o.phase==="done")return;if(o?.id===r&&(o.phase==="started"||o.phase==="placing"))return yr(e,t,o);if(o?.id===r&&o.phase==="claimed"){
    if(e.clock.now()-o.at<gr)throw new b({code:"restore-claimed"});if(!o.prefix){let i=await Re(e,t,o.snapshot);await Pe(e,o,()=>Dt(e,t,i,o))}}let n=await Re(e,t,t.request.snapshot);return wr(e,t,n),Pe(e,o,()=>hr(e,t,r,n,o?.phase==="done"?void 0:o))}async function qt(e){let{sql:t,config:r}=e,{restore:o}=r,n=o&&X(e,o.request),i=await R.read(t,K);for(let s of i.names.filter(p=>p!==n))await i.remove(s);let a=o&&
    await J(e,o.request),c=o&&n&&!a&&!i.names.includes(n),l=a?[{code:"restore-spent",snapshot:o.request.snapshot}]:[],{value:f}=await j(e,B.restore);if(c?l=await Sr(e,o,n):f&&f.phase!=="done"&&(f.prefix&&await W(e,f),f.id!==n&&await O(e,null)),await Be(t,"restore"),o&&!c&&!a)throw new S({code:"restore-closed",snapshot:o.request.snapshot,detail:f?.id===n?f?.detail??"":""});return l}async function Er(e,t,r){let o=await R.read(e.sql,"noted"),n=V([e.clusterId,t,r]);if(!o.names.includes(n)){await G(e,"backup",()=>ot(e,t)),await o.add(n);for(let i of o.names)await o.remove(i)}}async function Wt(e){let{backup:t,restore:r}=e.config;if(t)try{let o=await je.of(e,t.store),n=a=>["backup","history"].some(c=>o.known.has(o.nameOf(c,a)));["",Ze,et(Y(e.clusterId))].some(n)||await tt(e,o,"hi\
    story");let i=[...o.known].some(a=>a.startsWith(Te.backup));r&&(i||await Ye(e))&&await Er(e,t.store,r.request)}catch(o){y.info(`The store is left to a later run: ${e.kube.redacted(ke(o))}`)}}import{randomBytes as Rr}from"node:crypto";async function te({kube:e},{name:t,key:r},o){let{metadata:n,data:i}=await e.get("Secret",t);if(i?.[r]&&(o===void 0||n.annotations?.[se]===o))return;let a=Buffer.from(Rr(24).toString("hex")).toString("base64");await e.patch("Secret",t,{metadata:{resourceVersion:n.resourceVersion,annotations:o&&{[se]:o}},data:{[r]:a}}),y.info(`${i?.[r]?"Rotated":"Filled"} the Secret ${t}.`)}async function Ht(e){let{sql:t,systemPassword:r}=e.config,o=new x;for(let n of[...t.via==="sidecar"?[t.token]:[],r])n.generated&&await o.run(()=>te(e,n));o.finish()}async function Bt({config:e,kube:t,clusterId:r}){let{data:o}=await t.get("ConfigMap",e.stateConfigMap);o?.[ae]===r&&o[ie.initialMasters]===""||(await t.patch("ConfigMap",e.stateConfigMap,{data:{[ie.initialMasters]:"",[ae]:r}}),y.info(`\
    The cluster ${r} has formed, and bootstrapping is off.`))}async function jt({config:e,kube:t,sql:r}){let o=await t.secret(e.systemPassword);await r('CREATE USER "system"').catch(P(v.roleExists));let n=new x;await n.run(()=>r('GRANT ALL PRIVILEGES TO "system"')),await n.run(()=>r('ALTER USER "system" SET (password = ?)',[o])),n.finish()}var Pr={n:1e-9,u:1e-6,m:.001};function Oe(e){if(typeof e!="string")return typeof e=="number"?e:NaN;let t=/^([-+]?(?:\d+\.?\d*|\.\d+))(?:([KMGTPE])i|([kMGTPE])|([num])|([eE][-+]?\d+))?$/.exec(e.trim());if(!t)return NaN;let[,r,o,n,i,a=""]=t,c=Number(r+a);if(i)return Number((c*Pr[i]).toPrecision(15));let l=o??n?.toUpperCase();return l?c*(o?1024:1e3)**("KMGTPE".indexOf(l)+1):c}async function Or({kube:e},t,r){let{metadata:o,spec:n,status:i}=await e.get("PersistentVolumeClaim",t);if(Oe(n.resources.requests.storage)>=Oe(r))return;if(i?.phase!=="Bound")throw new b({code:"claim-unbound",claim:t});let a={metadata:{resourceVersion:o.resourceVersion},spec:{resources:{requests:{storage:r}}}};await e.patch("PersistentVolumeClaim",t,a).catch(c=>{let l=c instanceof k?c.reason:void 0;
    throw l?.code!=="api-refused"||![403,422].includes(l.status)?c:new S(/resize/.test(l.detail)?{code:"class-cannot-expand",claim:t,size:r,storageClass:n.storageClassName??""}:{code:"claim-refused",claim:t,size:r,detail:l.detail})}),y.info(`Raised the claim ${t} to ${r}.`)}async function Gt(e){let t=new x;for(let{claims:r,size:o}of e.config.groups.flatMap(n=>n.grow??[]))for(let n of r)await t.run(()=>Or(
    e,n,o));t.finish()}var E=({type:e,on:t,path:r})=>t==="CLUSTER"?e:`${e} ON ${t} ${r.join(".")}`,F=({type:e,on:t,path:r})=>t==="CLUSTER"?e:`${e} ON ${t} ${u(...r)}`;async function Vt(e){return(await e("SELECT grantee, state, type, class, ident FROM sys.privileges ORDER BY grantee, class, ident, type")).map(({class:r,ident:o,...n})=>({...n,on:r,path:o===null?[]:r==="SCHEMA"?[o]:o.split(".")}))}function ve(e,t){let r=new Map(
    e.map(n=>[E(n),n.state])),o=new Set(t.map(E));return{grant:t.filter(n=>!r.has(E(n))),revoke:e.filter(n=>n.state==="GRANT"&&!o.has(E(n))),denied:t.filter(n=>r.get(E(n))==="DENY")}}function Yt(e,t,r){let o=t.filter(({state:i})=>i==="GRANT"),n=["DML","DDL"].filter(i=>[...o,...r].some(a=>a.type===i&&a.on==="CLUSTER")).map(i=>({type:i,on:"SCHEMA",path:[Ie]})).filter(i=>!t.some(a=>a.state==="DENY"&&E(a)===
    E(i)));return[...o.filter(_e).map(i=>`REVOKE ${F(i)} FROM ${u(e)}`),...n.map(i=>`DENY ${F(i)} TO ${u(e)}`)]}function Kt(e,t){let r=[...t].flatMap(o=>e.filter(n=>n.grantee===o&&n.type==="DQL"));return r.filter((o,n)=>r.findIndex(i=>E(i)===E(o))===n)}var vr="doc",Xt=e=>encodeURIComponent(e).replace(/[!'()*]/g,t=>`%${t.charCodeAt(0).toString(16).toUpperCase()}`);function Tr({host:e,ports:t,tls:r},o,n){let[i,a]=[Xt(o),Xt(n)],c=`${e}:${t.postgres}/${vr}?sslmode=${r?"require":"disable"}`;return{host:e,port:String(t.postgres),username:o,password:n,uri:`postgresql://${i}:${a}@${c}`,"jdbc-uri":`jdbc:postgresql://${c}&user=${i}&password=${a}`,"http-ur\
    l":`${r?"https":"http"}://${e}:${t.http}`}}var Jt=(e,t)=>r=>{if(!(r instanceof k))throw r;let o=r.reason.code==="api-refused"?r.reason.detail:"it does not exist";throw new k({code:"connection-unwritable",name:e,secret:t,detail:o},r.tries)};async function Qt({kube:e},t,r,o){let{namespace:n,name:i,owner:a,tls:c}=t,l=`${n}/${i}`,{metadata:f,data:s}=await e.get("Secret",i,n).catch(Jt(r,l)),{labels:p={},
    resourceVersion:g}=f;if(p[ce.name]!==a.name||p[ce.namespace]!==a.namespace)throw new k({code:"connection-foreign",name:r,secret:l},Ae);let w=Object.entries(Tr(t,r,o)),m={...Object.fromEntries(w.map(([d,h])=>[d,Buffer.from(h).toString("base64")])),"ca.crt":c&&(await e.get("Secret",c.ca.name)).data?.[c.ca.key]||null};Object.entries(m).every(([d,h])=>(s?.[d]??null)===h)||(await e.patch("Secret",i,{metadata:{
    resourceVersion:g},data:m},n).catch(Jt(r,l)),y.info(`Wrote the connection Secret ${l}.`))}var kr=/as it is granted on|needs to be dropped first/,re=class{attempts=new x;remarks=[];absentRelations=new Set;passwords=new Map;session;existing;privileges;constructor(t,r,o){this.session=t,this.existing=r,this.privileges=o}attempt(t,r,o){return this.attempts.run(()=>o().catch(n=>{throw n instanceof T?new k({code:"change-refused",name:t,change:r,detail:n.message},xe(n)):n}))}async grant({name:t,
    privileges:r,roles:o}){let{sql:n}=this.session,{grant:i,denied:a}=ve(this.privilegesOf(t),r);a.length>0&&this.remarks.push({code:"grant-denied",name:t,privileges:a.map(E)});for(let c of i)await this.attempt(t,`grant ${E(c)}`,()=>n(`GRANT ${F(c)} TO ${u(t)}`).catch(l=>{if(!$e(l,v.relationUnknown,v.schemaUnknown))throw l;this.absentRelations.add(c.path.join("."))}));for(let c of o.filter(l=>!this.rolesOf(
    t).includes(l)))await this.attempt(t,`grant the role ${c}`,()=>n(`GRANT ${u(c)} TO ${u(t)}`))}async guardLedger(t,r){for(let o of Yt(t,this.privilegesOf(t),r?.privileges??[]))await this.attempt(t,"close the ledger",()=>this.session.sql(o))}async keepReading(t){let{name:r}=t,o=new Set([r]);for(let i of o)for(let a of this.rolesOf(i))o.add(a);let n=Kt(this.privileges,o);for(let i of n.filter(({grantee:a})=>a!==
    r))await this.attempt(r,`keep ${E(i)}`,()=>this.session.sql(`${i.state} ${F(i)} TO ${u(r)}`));return{...t,privileges:n}}async revoke({name:t,privileges:r,roles:o}){let{sql:n}=this.session;for(let i of ve(this.privilegesOf(t),r).revoke)await this.attempt(t,`revoke ${E(i)}`,()=>n(`REVOKE ${F(i)} FROM ${u(t)}`));for(let i of this.rolesOf(t).filter(a=>!o.includes(a)))await this.attempt(t,`revoke the r\
    ole ${i}`,()=>n(`REVOKE ${u(i)} FROM ${u(t)}`))}async setLogin({name:t,kind:r,password:o,generate:n,jwt:i}){if(r!=="user")return;let{sql:a,kube:c}=this.session,l=(s,p)=>a(`ALTER USER ${u(t)} SET (${s} = ?)`,[p]);await this.attempt(t,"set the password",async()=>{o&&n&&await te(this.session,o,n.rotate);let s=o?await c.secret(o):null;await l("password",s),s!==null&&this.passwords.set(t,s)});let f=this.
    existing.get(t)?.jwt;["iss","username","aud"].every(s=>(f?.[s]??void 0)===i?.[s])||await this.attempt(t,"set the JWT login",async()=>{f&&await l("jwt",null),i&&await l("jwt",i)})}async publish({name:t,connection:r}){let o=this.passwords.get(t);r&&o&&await this.attempts.run(()=>Qt(this.session,r,t,o))}async drop({name:t,kind:r}){let o=!1;return await this.attempt(t,`drop the ${r}`,async()=>{try{await this.
    session.sql(`DROP ${r.toUpperCase()} IF EXISTS ${u(t)}`),y.info(`Dropped the ${r} ${t}.`),o=!0}catch(n){if(!(n instanceof T&&kr.test(n.message)))throw n;this.remarks.push({code:"not-dropped",name:t,kind:r,detail:n.message})}}),o}privilegesOf(t){return this.privileges.filter(({grantee:r})=>r===t)}rolesOf(t){return(this.existing.get(t)?.granted_roles??[]).map(({role:r})=>r).sort()}};async function br(e){let t=await e("SELECT *, 'user' AS kind FROM sys.users ORDER BY name"),r=await e("SELECT name, granted_roles, 'role' AS kind FROM sys.roles ORDER BY name");return new Map([...t,...r].map(o=>[o.name,o]))}async function $r(e,t){return(await e("SELECT table_schema || '.' || table_name AS name FROM information_schema.views WHERE owner = ? ORDER BY 1 LIMIT 10",[t])).map(({name:o})=>o)}
    async function oe(e){let{sql:t,config:r}=e,o=await R.read(t,"owns"),n=await br(t),i=new re(e,n,await Vt(t)),a=new Map(r.principals.map(m=>[m.name,m])),c=[],l=new Set;for(let{name:m,kind:d}of n.values()){if(!o.names.includes(m)||a.get(m)?.kind===d)continue;let h={name:m,kind:d,privileges:[],roles:[]},L=d==="user"?await $r(t,m):[];c.push(L.length>0?await i.keepReading(h):h),L.length!==0&&(l.add(m),i.
    remarks.push({code:"owns-views",name:m,views:L}))}let f=({name:m,kind:d})=>(n.get(m)?.kind??d)!==d,s=[];for(let m of r.principals.filter(d=>!f(d))){let{name:d,kind:h}=m;(await i.attempt(d,`create the ${h}`,async()=>{await o.add(d),n.has(d)||await t(`CREATE ${h.toUpperCase()} ${u(d)}`).catch(P(v.roleExists))})||n.has(d))&&s.push(m)}if(r.migrations||r.schedules?.length)for(let m of new Set([...n.keys(),
    ...s.map(d=>d.name)]))await i.guardLedger(m,a.get(m));for(let m of s)await i.grant(m);for(let m of[...c,...s])await i.setLogin(m);for(let m of[...s,...c])await i.revoke(m);for(let m of s)await i.publish(m);let p=new Set;for(let m of c)!l.has(m.name)&&await i.drop(m)&&p.add(m.name);for(let m of o.names.filter(d=>!a.has(d)&&(p.has(d)||!n.has(d))))await i.attempts.run(()=>o.remove(m));let g=r.principals.
    filter(f);if(g.some(({name:m})=>p.has(m)))return oe(e);for(let{name:m}of g)await i.attempts.run(()=>Promise.reject(new S({code:"name-taken",name:m,existing:n.get(m).kind})));i.attempts.finish();let w=[...i.absentRelations];return w.length>0?[{code:"grant-waiting",relations:w},...i.remarks]:i.remarks}async function zt({sql:e,config:t}){let r=await R.read(e,"setting");for(let i of r.names.filter(a=>!Object.hasOwn(t.settings,a)))await e(`RESET GLOBAL ${u(i)}`).catch(P(4e3)),await r.remove(i);let o=Object.entries(t.settings);if(o.length===0)return;for(let[i]of o)await r.add(i);let n=o.map(([i])=>`${u(i)} = ?`).join(", ");for(let i of["PERSISTENT","TRANSIENT"])await e(`SET GLOBAL ${i} ${n}`,o.map(
    ([,a])=>a))}var tr=["system","users","settings","drain","migrations"],ne=(e,t)=>JSON.stringify(e.reports.find(({step:r})=>r===t));async function Zt(e,t){await t.run("system",()=>jt(e)),await t.run("users",()=>oe(e)),await t.run("settings",()=>zt(e)),await t.run("drain",()=>we(e)),await t.run("blocks",()=>Fe(e))}async function Cr(e,t,r){let{migrations:o}=e.config;if(!o)return;if(r)return t.hold(["migrations"],
    {code:"sql-after-restore"});let n=ne(t,"migrations");await t.run("migrations",()=>$t(e,o)),ne(t,"migrations")!==n&&(t.forget(["users","drain"]),await t.run("users",()=>oe(e)),await t.run("drain",()=>we(e)))}async function rr(e,t){let r=ne(t,"restore"),o=await t.run("restore",()=>qt(e));return ne(t,"restore")!==r&&t.forget(tr),o!=="failed"?o==="done":Ut(e,t.reports.find(({step:n})=>n==="restore").reasons)}
    async function Ar(e,t){if(await I(e)==="free")return"free";if(await t.run("store",()=>Pt(e))!=="done")return"held";let[r,{config:o}]=[await I(e),e];if(r==="free"||r==="held")return r;let n=r==="automatic"&&o.backup?Ot(o.backup):o.restore;return await rr({...e,config:{...o,restore:n}},t)?(await t.run("recovery",async()=>(await ze(e),vt(e))),I(e)):r}function er({config:e},t,r){t.forget(tr),t.result===
    "failed"&&t.hold(e.migrations?["users","migrations"]:["users"],{code:r})}var ei=async(e,t)=>{await t.repeat("secrets",()=>Ht(e)),await t.run("disks",()=>Gt(e));let r=await Tt(e);await t.run("bootstrap",()=>Bt(r)),await t.repeat("absences",()=>Ne(r.sql));let o=await Ar(r,t);if(o!=="free")return er(r,t,o==="held"?"store-first":"restore-first");await Ke(r);let n=await Qe(r);n==="live"&&await Zt(r,t);
    let i=await rr(r,t);if(n==="blank"&&!i)return er(r,t,"restore-first");await Zt(r,t),await Cr(r,t,n!==void 0&&!i),await t.run("store",()=>Wt(r))};export{ei as converge};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-runtime-events.shared
  namespace: data
data:
  chunk-DSOPEYAG.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    var y=Object.create;var l=Object.defineProperty;var g=Object.getOwnPropertyDescriptor;var x=Object.getOwnPropertyNames;var m=Object.getPrototypeOf,k=Object.prototype.hasOwnProperty;var S=(n=>typeof require<"u"?require:typeof Proxy<"u"?new Proxy(n,{get:(r,o)=>(typeof require<"u"?require:r)[o]}):n)(function(n){if(typeof require<"u")return require.apply(this,arguments);throw Error('Dynamic require of "'+n+'" is not supported')});var h=(n,r)=>()=>{try{return r||n((r={exports:{}}).exports,r),r.exports}catch(o){throw r=0,o}};var E=(n,r,o,t)=>{if(r&&typeof r=="object"||typeof r=="function")for(let e of x(r))!k.call(n,e)&&e!==o&&l(n,e,{get:()=>r[e],enumerable:!(t=g(r,e))||t.enumerable});return n};var R=(n,r,o)=>(o=n!=null?y(m(n)):{},E(r||!n||!n.__esModule?l(o,"default",{value:n,enumerable:!0}):o,n));var b={relationUnknown:4041,schemaUnknown:4045,partitionUnknown:4046,repositoryUnknown:4047,snapshotUnknown:4048,relationExists:4093,partitionExists:4094,repositoryExists:4095,snapshotExists:4096,roleExists:4099},s=class extends Error{code;constructor(r,o){super(o),this.code=r}};function O(n){return async(r,o=[],t)=>{let e=await n(JSON.stringify(t?{as:t,report:{stmt:r,args:o}}:{stmt:r,args:o})),{cols:a,
    rows:c=[],error:i,detail:p}=e.startsWith("{")?JSON.parse(e):{detail:e.slice(0,200)};if(i)throw new s(i.code,i.message);if(!a)throw new Error(p||"CrateDB gave no answer");return c.map(d=>Object.fromEntries(a.map((w,u)=>[w,d[u]])))}}var q=(...n)=>n.map(r=>`"${r.replaceAll('"','""')}"`).join("."),f=(n,...r)=>n instanceof s&&r.includes(n.code);function C(...n){return r=>{if(f(r,...n))return[];throw r}}
    var N=n=>n instanceof Error&&!(n instanceof s)&&/no answer within|curl: \(28\)/.test(n.message),T="/* cdk8s:turn",U="-sSk --noproxy '*' -H 'Content-Type: application/json'",L=900;export{S as a,h as b,R as c,b as d,s as e,O as f,q as g,f as h,C as i,N as j,T as k,U as l,L as m};
  chunk-FFIEQOWO.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{M as h,N as w,Q as f,f as g,k as u}from"./chunk-MPFAG2C2.mjs";import{o as y}from"./chunk-TRKRPXGR.mjs";var A='"cluster.routing.allocation.enable"',k="primaries",O=6e4;function m(e){let[n="",o,a]=e.split(":");return{node:n,since:Number(o),until:Number(a)}}var D=async e=>(await u.read(e,"away")).names.map(m),L=async e=>(await D(e)).length>0;async function x(e){let[n]=await e("SELECT settings['cluster']['routing']['allocation']['enable'] AS enable FROM sys.cluster");return n?.enable.toLowerCase()}async function $(e,n){let o=await u.read(e,"away");if(o.names.length===0)return;let a=(await g(e)).map(({name:t})=>t),i=({node:t,since:s,until:l})=>t===n||!(Date.now()<l)||a.includes(t)&&Date.now()-s>O,r=o.names.filter(t=>i(m(t)));if(r.length!==0){await x(e)===k&&await e(`RESET GLOBAL ${A}`);for(let t of r)await o.remove(t);y.info(`Replicas are placed again after the absence of ${r.map(t=>m(t).node).
    join(", ")}.`)}}var C=36e5,p=24*C,B=14,d={hourly:e=>Math.floor(e/C),daily:e=>Math.floor(e/p),weekly:e=>Math.floor((e/p+3)/7),monthly:e=>new Date(e).getUTCFullYear()*12+new Date(e).getUTCMonth()},S=e=>typeof e=="number"?{last:e}:e,R=e=>Object.keys(d).filter(n=>S(e)[n]);function P(e,n){let[o,a]=[S(n),R(n)],i=new Set(e.slice(0,o.last??1));for(let r of a){let[t,s]=[d[r],o[r]],l=e.filter(({time:c},b)=>b===0||t(c)!==t(
    e[b-1].time));for(let c of l.slice(0,s))(r===a.at(-1)||t(l[0].time)-t(c.time)<s)&&i.add(c)}return e.filter(r=>i.has(r))}function E(e,n){let[o,a]=[P(e,n),R(n).at(-1)];if(!a)return o;let r=new Set(o.map(({time:t})=>d[a](t))).size<S(n)[a]?-1/0:o.at(-1).time;return e.filter((t,s)=>{let l=new Set(e[s-1]?.tables);return o.includes(t)||t.time>=r&&t.tables.some(c=>!l.has(c))})}function G(e,n,o){let a=e.filter(
    ({kind:t,state:s})=>t==="auto"&&s==="SUCCESS"),i=new Set([...E(a.filter(f),n),...E(a,n),e.find(f)]),r=e.find(t=>h(t)&&t.state==="SUCCESS");return e.filter(t=>t.state==="IN_PROGRESS"||w(t)||i.has(t)?!1:t.state!=="SUCCESS"?t.time<(r?.time??0):t.kind==="auto"||o-t.time>B*p)}export{L as a,$ as b,B as c,G as d};
  chunk-MPFAG2C2.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{A as T,H as Z,J as L,d as R,h as A,p as E,x as X,y as J,z as I}from"./chunk-TRKRPXGR.mjs";import{d as x,e as O,g as m,h as G,i as S,j as v,m as U}from"./chunk-DSOPEYAG.mjs";var q=e=>e.split(/[.-]/).slice(0,3).map(Number);function Ee(e,t){let[n,r]=[q(e),q(t)],o=n.findIndex((s,a)=>s!==(r[a]??0));return o<0?0:n[o]-(r[o]??0)}var D=e=>q(e).slice(0,2).join("."),z=(e,t)=>Ee(D(e),D(t))<0;function Ue(e,t){let[n=0,r=0]=q(e);return[`${n}.${r+1}`,`${n+1}.0`].includes(D(t))}async function ze(e){let[t]=await e("SELECT id, master_node FROM sys.cluster");return t?.master_node?t.id:void 0}async function Ke(e){return(await e("SELECT description FROM sys.cluster_health").catch(S(x.relationUnknown))).some(n=>n.description.includes("state not recovered"))}var Qe=e=>e("SELECT id, name FROM sys.nodes");async function K(e,t){return(await e("SELECT version['number'] AS version F\
    ROM sys.nodes")).some(({version:r})=>r&&z(r,t))}async function et(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FROM sys.cluster");return(t?.names??"").split(",").map(n=>n.trim()).filter(Boolean)}var tt="current_state IN ('STARTED', 'RELOCATING')",$=/can allocate the shard|temporarily throttled|still being retrieved/;async function nt(e){let t=await e(
    "SELECT DISTINCT current_state, explanation FROM sys.allocations WHERE current_state IN ('INITIALIZING', 'UNASSIGNED')");return{recovering:t.some(n=>n.current_state==="INITIALIZING"||$.test(n.explanation??"")),delayed:t.some(n=>n.explanation?.includes("is still waiting"))}}var ot="cdk8s_sql",F="cdk8s",st=({type:e,path:t})=>(e==="DML"||e==="DDL")&&t[0]===F,at="schedule.cloud.crate.io/",it="JOB_NAME";function lt(e,t){let[n,r]=[e.split("."),t.split(".")];for(let[o,s]of n.entries()){let a=r[o]??"";if(s!==a)return s.length-a.length||(s<a?-1:1)}return n.length-r.length}import{createHash as xe}from"node:crypto";var _=e=>xe("sha256").update(JSON.stringify(e)).digest("hex").slice(0,12),dt=e=>_(e),Q=e=>new Date(e).toISOString().replace(/[-:]|\..*/g,"").toLowerCase(),we=e=>Date.parse(e.replace(/(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)$/,"-$1-$2T$3:$4:$5Z")),pt=({kind:e,cluster:t,time:n,label:r,lacks:o})=>`${o==="tables"?"incomplete-":""}${e}-${t}-${Q(n)}-${r}${o==="blobs"?"-n\
    oblobs":""}`;function ee(e){let[,t,n,r,o,s,a]=/^(incomplete-)?(auto|manual|safety|entry)-([0-9a-f]{12})-(\d{8}t\d{6})-([\w-]+?)(-noblobs)?$/.exec(e)??[];if(!n)return;let l=t?"tables":a?"blobs":void 0;return{kind:n,cluster:r,time:we(o),label:s,lacks:l}}function ut(e,t,n){return`archive-${e.join("_").toLowerCase().replace(/\W/g,"_").slice(0,80)}-${Q(t)}-${n}`}var Re=e=>/^archive-\w+-(\d{8,10}t\d{6})-[0-9a-f]{12}$/.
    exec(e)?.[1],te=({name:e})=>Re(e)!==void 0;var ne="cdk8s_restoring_",g=({schema:e,table:t})=>`${e}.${t}`,M=({schema:e,table:t})=>m(e,t);function gt(e){let[t="",n=""]=e.split(".");return{schema:t,table:n}}var Oe=e=>e(`SELECT table_schema AS "schema", table_name AS "table", table_type AS type FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`);async function St(e,t){let[n={}]=await e(`SHOW CREATE TABLE ${M(t)}`);return Object.values(n)[0]??""}var re=(e,t)=>g(e)===g(t),ht=e=>[...new Set(e)].map(t=>t.replace(/[$()*+.?[\\\]^{|}]/g,"\\$&")).join("|")||"(?!)",bt=e=>[...new Map(e.map(({schema:t,table:n})=>[g({schema:t,table:n}),{schema:t,table:n}])).
    values()];async function Et(e,t){let n=new Set((await Oe(e)).map(g));return t.filter(r=>n.has(g(r)))}var B=e=>({...e,...ee(e.name)??{kind:te(e)?"archive":"other",time:e.started??1/0}});function Te(e){let t=new Set(e.filter(({state:n})=>n!=="IN_PROGRESS").map(({name:n})=>n));return e.filter(({name:n,state:r})=>r!=="IN_PROGRESS"||!t.has(n))}async function oe(e,t){let n=await e("SELECT name, repository, state, started, finished, version, tables, failures FROM sys.snapshots WHERE repository = ANY(?) \
    ORDER BY started DESC NULLS LAST, name DESC",[t]);return Te(n).map(B).sort((r,o)=>o.time-r.time||0)}var _e=({kind:e})=>e==="auto"||e==="manual",_t=({started:e})=>e===null,Pe=({tables:e})=>e.filter(t=>!t.startsWith(`${F}.`)&&!t.includes(`.${ne}`)),Ne=e=>e.state==="SUCCESS"&&Pe(e).length>0,Pt=e=>_e(e)&&e.lacks!=="tables"&&Ne(e);function se(e){let[,t=e,n=""]=/^([^[]+)((?:\['[^']*'\])+)$/.exec(e)??[];return m(t)+n}var k=({path:e,columns:t})=>`${m(...e)} PARTITION (${t.map(n=>`${se(n)} = ?`).join(", ")})`,ae=e=>`[${e.map(t=>`values['${t.replaceAll("'","''")}']`).join(", ")}]`;function vt({path:e},t){let n=new Set(t?.map(r=>JSON.stringify([r.table_schema,r.table_name,r.values])));return({values:r})=>n.has(JSON.stringify([...e,
    r]))}function ie({columns:e},t){return[`(${t.map(({values:r})=>e.map((o,s)=>`${se(o)} ${r[s]===null?"IS NULL":"= ?"}`).join(" AND ")).join(") OR (")})`,t.flatMap(({values:r})=>r.filter(o=>o!==null))]}var It=({start:e})=>new Date(e).toISOString().replace(".000","");var h=({schema:e,name:t})=>`${e}.${t}`;async function Ct(e){let t=await e(`SELECT table_schema AS "schema", table_name AS name, closed, partitioned_by AS columns FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1, 2`),n=await e('SELECT DISTINCT schema_name AS "schema", table_name AS name FROM sys.shards WHERE "primary" AND num_docs > 0 ORDER BY 1, 2'),r=await e(`SELECT DISTINCT table_schema AS "schema", table_name AS name, partition_ident AS ident FROM sys.allocations
         WHERE "primary" AND node_id IS NULL AND table_schema <> 'blob' ORDER BY 1, 2, 3`),o=new Map;for(let s of r)o.set(h(s),[...o.get(h(s))??[],s.ident??""]);return{tables:t.filter(({schema:s})=>s!=="blob"),blobTables:t.filter(({schema:s})=>s==="blob").map(h),filled:n.filter(({schema:s})=>s!=="blob").map(h),red:o}}var Dt=({red:e},t)=>t.filter(n=>n.closed||e.has(h(n))).map(h);async function $t(e,{red:t},n){
    let r=await e('SELECT DISTINCT table_schema AS "schema", table_name AS name FROM information_schema.table_partitions WHERE closed ORDER BY 1, 2'),[o,s,a]=[[],[],[]];for(let l of n){let[i,u,{columns:f}]=[h(l),[l.schema,l.name],l];if(!l.closed&&!t.has(i)&&!r.some(c=>h(c)===i)){o.push(m(...u));continue}if(a.push(i),l.closed||!f)continue;let y=await e(`SELECT ${ae(f)} AS "values" FROM information_sche\
    ma.table_partitions
           WHERE table_schema = ? AND table_name = ? AND NOT closed AND NOT partition_ident = ANY(?) ORDER BY partition_ident`,[...u,["",...t.get(i)??[]]]);for(let{values:c}of y)o.push(k({path:u,columns:f})),s.push(...c)}return{contents:o.length>0?{clause:`TABLE ${o.join(", ")}`,args:s}:void 0,lacking:a}}var w=class e{sql;prefix;names;constructor(t,n,r){this.sql=t,this.prefix=n,this.names=r}static async read(t,n){let r=`cdk8s:${n}:`,o=await t("SELECT name FROM sys.roles WHERE name LIKE ?",[`${r}%`]);return new e(t,r,o.map(s=>s.name.slice(r.length)))}async add(t){this.names.includes(t)||await this.sql(`CREATE ROLE ${m(this.prefix+t)}`).catch(S(x.roleExists))}async remove(t){await this.sql(`DROP ROL\
    E IF EXISTS ${m(this.prefix+t)}`)}};var le="restore-failed",b=({clusterId:e},{snapshot:t,type:n,tables:r,sections:o,partitions:s})=>_([e,t,n,r,o,s.map(({table:a,columns:l})=>[a,l.map(({name:i,value:u})=>[i,u])])]),Vt=(e,t,n)=>Z(e,R.restore,t&&{...t,cluster:e.clusterId},n);async function H(e,t){let{value:n,version:r}=await L(e,R.restore);return{progress:n?.id===t?n:void 0,version:r}}async function Gt(e){let t=e.config.restore?.request;
    return t!==void 0&&(await H(e,b(e,t))).progress?.blank===!1}async function ce(e,t){let n=b(e,t);return(await w.read(e.sql,"restored")).names.includes(n)||(await H(e,n)).progress?.phase==="done"}async function Ut(e){let t=e.config.restore?.request;if(t)for(let n of[R.restore,R.recovery]){let r=(await L(e,n)).value?.cluster;if(!(!r||r===e.clusterId))for(let o of["restored",le]){let s=await w.read(e.
    sql,o);s.names.includes(b({...e,clusterId:r},t))&&await s.add(b(e,t))}}}async function Ae(e){let t=e.config.restore?.request;if(!(!t||await ce(e,t)))return(await w.read(e.sql,le)).names.includes(b(e,t))?void 0:t}async function Xt({sql:e}){return(await e("SELECT name FROM sys.snapshot_restore"))[0]?.name}async function Jt(e){let{tables:t,users:n}=await me(e);return!t&&!n}async function me(e){let t=await e(
    `SELECT table_name FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1 LIMIT 1`),n=await e("SELECT name FROM sys.users WHERE name NOT IN ('crate', 'system') ORDER BY 1 LIMIT 1");return{tables:t.length>0,users:n.length>0}}async function ve(e,t){let{tables:n,users:r}=await me(e.sql),{value:o}=await L(e,R.restore);return o?.id===t?o.blank??!1:!n&&(!r||o?.blank===
    !0&&o.phase!=="done")}async function Zt(e){let t=await Ae(e);if(t)return await ve(e,b(e,t))?"blank":"live"}async function zt(e){let t=e.config.restore?.request;if(!(!t||await ce(e,t)))return(await H(e,b(e,t))).progress?.snapshot??t.snapshot}async function Kt(e){let t=e.config.restore?.request;t&&await(await w.read(e.sql,"restored")).add(b(e,t))}function P({type:e,options:t}){let n=t.bucket??t.container??t.location;return typeof n=="object"?{type:e,secret:n.name}:{type:e,place:n}}var N=(e,t)=>new T({code:"store-unusable",store:P(e),detail:t});async function Ie({kube:e,sql:t},n){let r={};for(let[o,s]of Object.entries(n.options))r[o]=typeof s=="string"?s:(await e.secret(s)).trim();return n.type==="s3"&&r.region&&(r.endpoint??=`s3.${r.region}\
    .amazonaws.com`,await K(t,"6.3")&&delete r.region),r}var de=async e=>(await e("SELECT name FROM sys.repositories ORDER BY 1")).map(({name:t})=>t),W=(e,t)=>e(`DROP REPOSITORY ${m(t)}`).catch(S(x.repositoryUnknown)).catch(n=>{throw E(n).includes("currently used")?new J({code:"repository-in-use",repository:t,detail:E(n)}):n});async function pe(e,t,n=[]){for(let r of await de(e))r.startsWith(A[t])&&!n.
    includes(r)&&await W(e,r)}var C=class e{session;options;store;known;constructor(t,n,r,o){[this.session,this.store,this.options,this.known]=[t,n,r,new Set(o)]}static async of(t,n){return new e(t,n,await Ie(t,n),await de(t.sql))}nameOf(t,n,r=t==="backup"){return A[t]+_([this.session.clusterId,this.store.type,this.optionsOf(n,r)])}async open(t,n,r=t==="backup"){let{sql:o}=this.session,[s,a]=[this.nameOf(
    t,n,r),this.optionsOf(n,r)];if(this.known.has(s))return s;let l=Object.keys(a).map(i=>`${m(i)} = ?`);try{await o(`CREATE REPOSITORY ${m(s)} TYPE ${this.store.type} WITH (${l.join(", ")})`,Object.values(a))}catch(i){if(G(i,x.repositoryExists))return s;if(!(i instanceof O||v(i)))throw i;if(await W(o,s),!r&&this.store.type==="fs"&&E(i).includes("NoSuchFileException"))return;throw N(this.store,E(i))}return this.
    known.add(s),s}async close(t){await W(this.session.sql,t),this.known.delete(t)}optionsOf(t,n){let r={...this.options},o=this.store.type==="fs"?"location":"base_path";return t&&(r[o]=[String(r[o]??"").replace(/\/+$/,""),t].filter(Boolean).join("/")),!n&&this.store.type!=="gcs"&&(r.readonly=!0),r}};var Le=({sqlWithin:e},t)=>(n,r)=>e(U)(n,r).catch(o=>{throw v(o)?new T({code:"store-slow",store:P(t),detail:E(o)}):o instanceof O?N(t,o.message):o}),ue=(e,t,n)=>oe(Le(e,t),n);async function un({sql:e},t){let[n]=await e("SELECT stmt FROM sys.jobs WHERE stmt LIKE ? AND username = current_user ORDER BY started",[`${t}%`]);return n?.stmt}var ye="_clusters",fe=e=>`cluster-${e}`,qe=({sql:e},t)=>e(`RESTORE SNAPSHOT ${m(t,"cdk8s-probe")} UDFS`).then(()=>{},n=>{if(!(n instanceof O))throw n;return n.message.includes("snapshot does not exist")?void 0:n.message});async function ge(e,t,n,r){let o=t.known.has(t.nameOf(n,r)),s=await t.open(n,r),a=s&&await qe(e,s);if(!s||!a)return s;if(o)return await t.close(s),ge(e,t,n,r);let l=P(t.store);throw new T(
    {code:r===ye?"list-unreadable":"store-unusable",store:l,detail:a})}var ke=e=>({...B({name:`the folder ${fe(e)}`,repository:"",state:"FAILED",started:null,finished:null,version:null,tables:[],failures:null}),kind:"auto",cluster:e});async function Ce(e,t,n){let r=new Map,o=new Set,s=()=>ue(e,t.store,[...r.values()]),a=async d=>{let p=await ge(e,t,n,d);p&&r.set(d,p)};await a(""),await a(ye);let l=r.size>
    0?await s():[],i=new Set(l.flatMap(({kind:d,cluster:p})=>d==="entry"?p:[]));for(let d of i)await a(fe(d)).catch(p=>{if(!(p instanceof X&&p.reason.code==="store-unusable"))throw p;o.add(d)});await pe(e.sql,n,[...r.values()]);let[u,f]=r.size>0?[await s(),await s()]:[[],[]],y=({repository:d,name:p})=>`${d}.${p}`,c=new Set(f.map(y));if(u.some(d=>!c.has(y(d)))||f.some(({kind:d,cluster:p})=>d==="entry"&&
    !i.has(p)))throw N(t.store,"its list of snapshots keeps changing");return[...[...o].map(ke),...f]}var En=async(e,t,n)=>Ce(e,await C.of(e,t),n);var De=4e3;function Y(e){let n=(e.replace(/./g,o=>parseInt(o,32).toString(2).padStart(5,"0")).match(/.{8}/g)??[]).map(o=>parseInt(o,2)),r=()=>{let o=n.shift()??0;return o<128?o:o-128+128*r()};return Array.from({length:r()},()=>{let o=r();return o===0?null:Buffer.from(n.splice(0,o-1)).toString()})}var Se=e=>JSON.stringify([g(e),e.values]),$e=(e,t)=>e.partition?Se({...e,values:e.partition.values})===
    Se(t):re(e,t),_n=({partition:e,...t})=>g(t)+(e?` (${e.columns.map((n,r)=>`${n}=${e.values[r]}`).join(", ")})`:""),Pn=({schema:e,table:t,partition:n})=>n?[k({path:[e,t],columns:n.columns}),n.values]:[M({schema:e,table:t}),[]],Nn=({partition:e})=>e?ie({path:[],columns:e.columns},[{values:e.values}]):["true",[]];async function An(e){return(await e('SELECT table_schema AS "schema", table_name AS "tabl\
    e", partition_ident AS ident FROM information_schema.table_partitions ORDER BY 1, 2, 3')).map(({schema:n,table:r,ident:o})=>({schema:n,table:r,values:Y(o)}))}async function vn(e,t){let n=await e('SELECT name, repository, include_global_state AS "global", table_partitions AS "partitions" FROM sys.snapshots WHERE name = ANY(?) ORDER BY 1, 2',[t.map(({name:r})=>r)]);return({name:r,repository:o})=>{let{
    global:s=null,partitions:a}=n.find(l=>l.name===r&&l.repository===o)??{};if(s===null)throw new Error(`The details of the snapshot ${r} cannot be read.`);return{global:s,partitions:(a??[]).map(l=>({schema:l.table_schema,table:l.table_name,values:l.values}))}}}async function Fe(e,{schema:t,table:n}){let[r]=await e("SELECT partitioned_by AS columns FROM information_schema.tables WHERE table_schema = ?\
     AND table_name = ?",[t,n]);return r&&(r.columns??[])}async function Me(e,t,n){let r=await Fe(e,t);if(r&&r.toSorted().join()!==n.toSorted().join())throw new I({code:"restore-columns",table:g(t),columns:r});return r}async function In(e,t,n){let r=n.map(a=>a.name),o=await Me(e,t,r)??r,s=[[]];for(let a of o){let{value:l}=n.find(y=>y.name===a),[i]=await e("SELECT data_type AS type FROM information_sch\
    ema.columns WHERE table_schema = ? AND table_name = ? AND column_name = ?",[t.schema,t.table,a]),u=i?[i.type.replace(/^char.*/,"text")]:["text","timestamptz","boolean","double"],f=new Set;for(let y of u){let[c]=await e(`SELECT (SELECT ?::TEXT::${y})::TEXT AS text`,[l]).catch(S(De));f.add(c?.text??l)}s=s.flatMap(y=>[...f].map(c=>[...y,c]))}return s.map(a=>({schema:t.schema,table:t.table,partition:{
    columns:o,values:a}}))}var Ln=(e,t)=>e.find(n=>t.some(r=>$e(n,r)));async function Be(e){return(await e(`SELECT table_schema AS "schema", table_name AS "table", partition_ident AS ident, shard_id AS id, current_state AS state, explanation
         FROM sys.allocations WHERE "primary" ORDER BY 1, 2, 3, 4`)).map(({ident:n,...r})=>({...r,values:Y(n??"")}))}var He=({state:e})=>e==="STARTED"||e==="RELOCATING",he=({state:e,explanation:t})=>e==="INITIALIZING"||$.test(t??""),We=12e4,Ye=e=>g(e).replace(/\.cdk8s_restoring_[0-9a-f]+_(?=.)/,"."),je="array_to_string(decisions[1]['explanations'], ' ')",Ve=e=>e.match(/(?<=^Caused by: ).*/gm)?.at(-1)??
    e.replace(/shard has failed to be restored.*?Details: \S+/s,"").trim();async function Ge(e,{schema:t,table:n,explanation:r}){let[o]=await e(`SELECT ${je} AS why FROM sys.allocations
         WHERE table_schema = ? AND table_name = ? AND "primary" AND current_state = 'UNASSIGNED' ORDER BY shard_id LIMIT 1`,[t,n]);return Ve(o?.why??"")||(r??"")}var be=class{moved={started:-1,at:0};idleLooks=0;async look(t,n,r){let o=await t(`SELECT shards['table_schema'] AS schemas, shards['table_name'] AS "tables" FROM sys.snapshot_restore`),a=(await Be(t)).filter(n),l=o.some(({schemas:c,tables:j})=>j.
    some((d,p)=>a.some(V=>V.table===d&&V.schema===c[p]))),i=a.filter(c=>!He(c)),u=a.length-i.length;(i.some(c=>c.state==="INITIALIZING"||/throttled/.test(c.explanation??""))||u!==this.moved.started)&&(this.moved={started:u,at:r}),this.idleLooks=i.length===0||i.some(he)?0:this.idleLooks+1;let y=!l&&this.idleLooks>2;if(i[0]&&(y||r-this.moved.at>We)){let c=i.some(he)?"it has not begun to read them in two\
     minutes, as happens when a file snap-*.dat is missing from the store":await Ge(t,i[0]);throw new I({code:"restore-incomplete",tables:[...new Set(i.map(Ye))],detail:c})}return{started:u,total:a.length,whole:!l&&i.length===0}}};export{D as a,z as b,Ue as c,ze as d,Ke as e,Qe as f,K as g,et as h,tt as i,nt as j,w as k,k as l,ae as m,vt as n,ie as o,It as p,ot as q,F as r,st as s,at as t,it as u,lt as v,_ as w,dt as x,pt as y,ee as z,ut as A,ne as B,g as C,M as D,gt as E,Oe as F,St as G,re as H,ht as I,bt as J,Et as K,Te as L,_e as M,_t as N,Pe as O,Ne as P,Pt as Q,h as R,Ct as S,Dt as T,$t as U,P as V,N as W,de as X,W as Y,
    pe as Z,C as _,Le as $,ue as aa,un as ba,le as ca,b as da,Vt as ea,H as fa,Gt as ga,ce as ha,Ut as ia,Xt as ja,Jt as ka,ve as la,Zt as ma,zt as na,Kt as oa,ye as pa,fe as qa,Ce as ra,En as sa,Y as ta,Se as ua,$e as va,_n as wa,Pn as xa,Nn as ya,An as za,vn as Aa,Fe as Ba,In as Ca,Ln as Da,Be as Ea,He as Fa,We as Ga,je as Ha,Ve as Ia,be as Ja};
  chunk-N3J7K35F.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{D as l}from"./chunk-TRKRPXGR.mjs";var d=1500,p=6e4,f=3e4,h=(o,e)=>o>0?Math.min(d*2**(o-1),p):Math.min(Math.max(d,e/10),f),y=o=>[...new Map(o.map(e=>[JSON.stringify(e),e])).values()],u=class{states=new Map;clock;constructor(e){this.clock=e}async run(e,s){let t=this.states.get(e);return t&&(t.due??1/0)>this.clock.now()?t.result:this.repeat(e,s)}async repeat(e,s){let t=this.states.get(e);if(t&&t.errors>0&&(t.due??0)>this.clock.now())
    return t.result;let i=t?.since??this.clock.now();try{this.states.set(e,{step:e,result:"done",reasons:await s()??[],errors:0,since:i})}catch(m){let n=l(m),a=n.every(({tries:r})=>r===1/0)?0:(t?.errors??0)+1,c=this.clock.now();this.states.set(e,{step:e,result:n.some(({tries:r})=>a>=r)?"failed":"waiting",reasons:y(n.map(({reason:r})=>r)),due:n.some(({tries:r})=>a<r)?c+h(a,c-i):void 0,errors:a,since:i})}
    return this.states.get(e).result}hold(e,s){for(let t of e)this.states.set(t,{step:t,result:"waiting",reasons:[s],errors:0,since:this.clock.now()})}forget(e){for(let s of e)this.states.delete(s)}forgetEnded(){for(let{step:e,due:s}of this.states.values())s===void 0&&this.states.delete(e)}get ended(){return[...this.states.values()].every(({due:e})=>e===void 0)}get result(){return this.reports.some(({
    result:e})=>e==="failed")?"failed":this.ended?"done":"waiting"}get reports(){return[...this.states.values()].map(({step:e,result:s,reasons:t})=>({step:e,result:s,reasons:t}))}};export{d as a,u as b};
  chunk-RL7VDJLH.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{Aa as Qt,B as Wt,Ba as ot,C as p,Ca as Zt,D as S,Da as zt,E as it,Ea as nt,F as k,Fa as te,G as C,H as Ft,I as Dt,J as T,K as J,M as N,N as I,P as B,Q,V as qt,W as F,X as Ht,Y as Bt,Z as lt,_ as Mt,aa as Z,ba as Yt,d as Lt,e as _t,ea as Gt,g as xt,ga as ct,ka as jt,ma as Ut,oa as Xt,pa as z,q as $t,qa as mt,r as O,ra as pt,sa as Kt,ta as Vt,ua as ft,va as tt,w as P,wa as L,x as g,xa as et,y as K,
    ya as dt,z as V,za as Jt}from"./chunk-MPFAG2C2.mjs";import{A as X,B as At,G as Ct,H as It,J as A,d as R,h as Tt,m as Rt,o as U,p as _,x as W,y as u,z as d}from"./chunk-TRKRPXGR.mjs";import{d as Ot,e as x,f as Pt,g as E,i as Nt,j as kt,k as $,m as vt}from"./chunk-DSOPEYAG.mjs";import{randomBytes as Oe}from"node:crypto";var Pe=6e4,Ne=1e4,ee=(t,e)=>Ct(t,async()=>{let{value:o,version:n}=await A(t,R.lease),r=e(o);r!==void 0&&await It(t,R.lease,r,n)});async function ke({sql:t,sqlWithin:e},o){let n=o==="backup"?[$]:[$,"CREATE SNAPSHOT"],[r]=await t("SELECT stmt FROM sys.jobs WHERE stmt LIKE ANY(?) AND username IN (current_user, ?) LIMIT 1",[n.map(s=>`${s}%`),$t]);if(r)throw new u(r.stmt.startsWith($)?{code:"turn-taken"}:
    {code:"snapshots-busy"});if(o==="backup")return;let[i]=await e(vt)("SELECT name FROM sys.snapshots WHERE state = 'IN_PROGRESS' LIMIT 1");if(i)throw new u({code:"snapshot-running",snapshot:i.name})}async function oe(t,e,o){let{clock:n}=t,r=Oe(6).toString("hex"),i=l=>ee(t,m=>{if(m?.holder!==r&&!l(m))throw new u({code:"turn-taken",by:m?.work});return{work:e,holder:r,until:n.now()+Pe}}),s=()=>i(()=>!1),
    a=l=>U.warn(`Cannot update the lease: ${_(l)}`);await i(l=>!l||l.until<n.now());let c=setInterval(()=>{s().catch(a)},Ne).unref();try{return await ke(t,e),await s(),await o(s)}finally{clearInterval(c),await ee(t,l=>l?.holder===r?null:void 0).catch(a)}}var ne="read_back_",mo=t=>t.startsWith(`${O}.${ne}`),re=(t,e)=>t(`DROP TABLE IF EXISTS ${E(O,e)}`),ve='FROM sys.allocations WHERE table_schema = ? AND table_name = ? AND "primary"',Ae=(t,e)=>t(`SELECT current_state AS state, explanation ${ve} ORDER BY shard_id`,[O,e]),Ce=({state:t,explanation:e})=>t==="INITIALIZING"||t==="UNASSIGNED"&&/throttled/.test(e??"");async function po(t){return(await t("SE\
    LECT shards FROM sys.snapshot_restore")).flatMap(({shards:o})=>o.map(n=>`${n.table_schema}.${n.table_name}`))}async function ut(t){let e=await t("SELECT table_name AS name FROM information_schema.tables WHERE table_schema = ? AND table_name LIKE ? ORDER BY 1",[O,`${ne}%`]),o={arriving:[],idle:[]};for(let{name:n}of e)o[(await Ae(t,n)).some(Ce)?"arriving":"idle"].push(n);return o}async function fo(t){
    let{sql:e}=t;(await ut(e)).idle.length!==0&&await oe(t,"lifecycle",async()=>{for(let o of(await ut(e)).idle)await re(e,o)}).catch(o=>{if(!(o instanceof u&&o.reason.code==="turn-taken"&&o.reason.by==="lifecycle"))throw o})}async function uo(t){let{arriving:e,idle:o}=await ut(t);if(e.length>0)throw new u({code:"archive-reading"});for(let n of o)await re(t,n)}var se=(t,e)=>`${P(t)}${e?"-live":""}`,M=({kind:t,label:e},o,n=!1)=>t==="entry"&&e?.startsWith(se(o,n))===!0,ht=`${O}.entry`;async function wt(t,e){let[o,n]=[t.config.restore?.request,await ct(t)];return e.some(r=>r.kind==="entry"&&r.state==="SUCCESS"&&r.cluster===g(t.clusterId)&&(!o||M(r,o,n)))}async function Ie(t,e){let{sql:o,config:n,clock:r,clusterId:i}=t,s=n.restore?se(n.restore.request,await ct(
    t)):"none",a=K({kind:"entry",cluster:g(i),time:r.now(),label:s}),c=await xt(o,"6.0")?"CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 0)":"PARTITIONED BY (part)",l=await e.open("history",z,!0);try{await o(`CREATE TABLE IF NOT EXISTS ${ht} (id INT, part INT) ${c}`),await o(`CREATE SNAPSHOT ${E(l,a)} TABLE ${ht} WITH (wait_for_completion = true)`)}catch(m){throw m instanceof x?F(e.store,m.message):
    m}finally{await o(`DROP TABLE IF EXISTS ${ht}`),await e.close(l)}U.info("Put this cluster on the store's list of clusters.")}function ae(t,e,o){let n=e.filter(N);return!n.some(({cluster:i,repository:s})=>i===t&&s!==o)&&n.find(({repository:i})=>i===o)?.cluster===t}function Le(t){if(!(t instanceof W&&t.reason.code==="store-slow"))throw t}async function ie(t,e){let o=g(t.clusterId),n=await Mt.of(t,e),
    [r,i]=["",mt(o)].map(f=>n.nameOf("backup",f)),s=[i,r].find(f=>n.known.has(f));if(s){let f=await Z(t,e,[s,n.nameOf("history",z)]).catch(Le);if(!f||await wt(t,f)&&(s===i||ae(o,f,s)))return await lt(t.sql,"backup",[s]),{repository:s,snapshots:f?.filter(({repository:y})=>y===s)??[]}}let a=await pt(t,n,"history");if(!await wt(t,a)&&(await Ie(t,n),a=await pt(t,n,"history"),!await wt(t,a)))throw F(e,`the\
     entry that was written to ${z} is not there`);let c=s!==i&&ae(o,a,n.nameOf("history",""))?"":mt(o),l=await n.open("backup",c);await lt(t.sql,"backup",[l]);let m=n.nameOf("history",c);return await n.close(m),{repository:l,snapshots:a.filter(f=>f.repository===m).map(f=>({...f,repository:l}))}}var _e=10,xe=3,$e=/concurrent modification|do not match its expected state/;async function We({sql:t},e){let[o]=await t("SELECT error FROM sys.jobs_log WHERE stmt LIKE ? ORDER BY ended DESC LIMIT 1",[`${e}%`]);return o?.error??void 0}var le=class{begun;starts=0;async take(e,o,n){let[,r,,i]=(await Yt(e,'CREATE SNAPSHOT "cdk8s'))?.split('"')??[];if(r&&i)throw this.waitFor(e,n,{repository:r,name:i});
    this.begun||await n.underLease(()=>this.start(e,o,n));let s=this.begun,a=(await Z(e,o,[s.repository])).find(m=>m.name===s.name);if(!a){let m=await We(e,`CREATE SNAPSHOT ${E(s.repository,s.name)}`);throw this.storeFailed(o,m??`the snapshot ${s.name} ended, and is not in the store`)}let{state:c,failures:l}=a;if(c==="IN_PROGRESS")throw new u({code:"snapshot-running",snapshot:s.name});if(I(a))throw F(
    o,`the details of the snapshot ${s.name} cannot be read`);if(c!=="SUCCESS")throw new d({code:"snapshot-incomplete",snapshot:s.name,state:c,detail:l?.join("; ")??""});return a}async start(e,o,n){let{repository:r,snapshots:i}=await ie(e,o),s=i.find(({state:b})=>b==="IN_PROGRESS");if(s)throw this.waitFor(e,n,s);let{clause:a,args:c,lacks:l}=await n.contents(),[m,f]=[g(e.clusterId),e.clock.now()],y=K({
    kind:n.kind,label:n.label,cluster:m,time:f,lacks:l});this.begun={repository:r,name:y};try{await e.sqlWithin(_e)(`CREATE SNAPSHOT ${E(r,y)} ${a} WITH (wait_for_completion = true)`,c),this.starts++}catch(b){throw $e.test(_(b))&&await Bt(e.sql,r),b instanceof x?this.refused(o,b):(this.starts++,kt(b)?new u({code:"snapshot-running",snapshot:y}):b)}}refused(e,{message:o,code:n}){return this.begun=void 0,
    /ConcurrentSnapshot|Cannot start another operation/.test(o)?new u({code:"snapshots-busy"}):/have primary shards/.test(o)||/^40[0-4]/.test(String(n))?new X({code:"sql-refused",detail:o}):(this.starts++,this.storeFailed(e,o))}waitFor({clusterId:e},o,n){let{kind:r,cluster:i,label:s=""}=V(n.name)??{};return r===o.kind&&i===g(e)&&o.adopts(s)&&(this.begun??=n),new u({code:"snapshot-running",snapshot:n.name})}storeFailed(e,o){
    this.begun=void 0;let n=F(e,o);return this.starts<xe?n:new d(n.reason)}};var Fe=14*864e5;function De(t,e){let{cluster:o,name:n,time:r}=e[0],i=t.findLast(m=>m.cluster===o).time,s=e.findLast(m=>m.cluster===o).time,a=Math.max(i,Math.min(s,r-Fe)),c=e.filter(m=>m.cluster!==o&&m.time>=a),l=c.filter((m,f)=>c.findIndex(y=>y.cluster===m.cluster)===f);if(l.length>0)throw new d({code:"histories-overlap",snapshots:[n,...l.map(m=>m.name)]})}function St(t,e){if(t.every(({cluster:r})=>!r))
    return t.filter(({kind:r})=>r==="other");let o=t.filter(r=>N(r)&&(B(r)||I(r))),n=o.filter(({cluster:r})=>r===e);return n.length>0||o.length===0?n:(De(t,o),o.filter(({cluster:r})=>r===o[0].cluster))}function qe(t,e){let o=t.find(r=>r.state==="SUCCESS"&&e(r)),n=t.slice(0,o&&t.indexOf(o)).filter(I);if(n.length>0)throw new X({code:"latest-unknown",snapshots:n.map(({name:r})=>r),readable:o?.name});return o}
    var ce=(t,e,o=()=>!0)=>qe(St(t,e),n=>(n.kind==="other"?B(n):Q(n))&&o(n));var me=t=>it(t.join(".")),yt=({type:t,sections:e})=>t==="all"||e.includes("tables");async function Uo(t,e,o,n,r){let i=o.tables.map(me),s=[];for(let{table:h,columns:w}of o.partitions)s.push(await Zt(t,me(h),w));let a=[...i,...s.flat()].map(p),c=h=>h.state==="SUCCESS"&&a.every(w=>h.tables.includes(w)),l=h=>o.snapshot==="latest"?ce(n,r,h):n.find(w=>w.name===o.snapshot&&h(w)),m=l(c),f=s.length>0?n.filter(
    h=>c(h)&&h.kind!=="archive"):[],y=m&&await Qt(e,[m,...f]),b=h=>s.map(w=>zt(w,y(h).partitions)),H=m&&l(h=>c(h)&&b(h).every(Boolean));if(!H){let h=n.filter(w=>N(w)||w.kind==="other"||w.kind==="safety");throw new d({code:"snapshot-not-found",snapshot:o.snapshot,tables:[...i,...s.map(([w])=>w)].map(L),newest:h.slice(0,5).map(({name:w,state:Re})=>({name:w,state:Re}))})}let Te=yt(o)?H.tables.map(it):[...i,
    ...b(H)];return{...y(H),snapshot:H,parts:Te}}async function zo(t){return`${Wt}${P(await t("SELECT gen_random_text_uuid() AS id")).slice(0,8)}_`}var D=(t,e="")=>({...t,table:e+t.table});async function tn(t,e,o,n){let r=new Set((await k(t)).map(p)),i=new Set((await Jt(t)).map(ft)),s=o.filter(c=>e.some(l=>tt(l,c))),a=[...e.filter(c=>!r.has(p(n(c)))),...s.filter(c=>!i.has(ft({...n(c),values:c.values})))];if(a.length>0)throw new d({code:"restore-\
    incomplete",tables:T(a).map(p),detail:"what the snapshot lists has not arrived, or calls a function that neither it nor the cluster has"});for(let c of e.filter(({partition:l})=>l)){let l=await ot(t,n(c))??[];if(l.join()!==c.partition.columns.join())throw new d({code:"restore-columns",table:p(c),columns:l})}}async function pe(t){return(await t("SELECT name FROM sys.snapshots WHERE state = 'IN_PROG\
    RESS'"))[0]?.name}var Y=t=>t.match(/"blocks\.\w+"(?= = true)/g)??[];async function Et(t,{schema:e,table:o}){return(await t(`SELECT partition_ident AS ident FROM information_schema.table_partitions
         WHERE table_schema = ? AND table_name = ? AND settings['blocks']['write'] ORDER BY 1`,[e,o])).map(({ident:r})=>r)}async function rt(t,e,o,n){if(o.length===0)return;let r=(await ot(t,e))?.length?"ONLY ":"";await t(`ALTER TABLE ${r}${S(e)} SET (${o.map(i=>`${i} = ${n}`).join(", ")})`)}async function at(t,e){await rt(t,e,Y(await C(t,e)),!1);for(let o of await Et(t,e)){let n={columns:await ot(t,e),
    values:Vt(o)},[r,i]=et({...e,partition:n});await t(`ALTER TABLE ${r} SET ("blocks.write" = false)`,i)}}async function fe(t,e,o){let n=Y(await C(t,e));await rt(t,e,n,!1),await t(`ALTER TABLE ${S(e)} RENAME TO ${E(o)}`),await rt(t,{...e,table:o},n,!0)}async function G(t,e){await rt(t,e,Y(await C(t,e).catch(()=>"")),!1),await t(`DROP TABLE IF EXISTS ${S(e)}`)}var de=(t,{schema:e,table:o})=>t(`SELECT column_name AS name, data_type AS type, generation_expression AS "expression" FROM information_schema.columns
         WHERE table_schema = ? AND table_name = ? AND column_name = column_details['name'] ORDER BY ordinal_position`,[e,o]),He=(t,e)=>e.filter(({name:o,expression:n})=>t.some(r=>r.name===o&&(n===null||r.expression===n)));async function j(t,e,o=!0){let[[n,r],[i,s]]=[et(e),dt(e)];return o&&await t(`REFRESH TABLE ${n}`,r).catch(Nt(Ot.partitionUnknown)),(await t(`SELECT count(*) AS n FROM ${S(e)} WHERE ${i}`,
    s))[0]?.n??0}function Be(t,e,o){let n=(s,a)=>s.flatMap(({name:c,expression:l})=>l||a.some(m=>m.name===c)?[]:c),[r,i]=[n(t,e),n(e,t)];if(r.length>0&&i.length>0)throw new d({code:"restore-columns-moved",table:p(o),gone:r,added:i})}async function Me(t,e,o,n=o){let[r,i]=[await de(t,e),await de(t,o)];Be(r,i,n);let s=He(r,i),[a,[c,l]]=[s.map(({name:m})=>E(m)).join(", "),dt(e)];return[`${$} ${P(l)} */ IN\
    SERT INTO ${S(o)} (${a}) SELECT ${a} FROM ${S(e)} WHERE ${c} ON CONFLICT DO NOTHING`,l]}async function gt(t,e,o,n,r){let[[i,s],a]=[await Me(t,e,o,r),{...o,partition:e.partition}];if((await t("SELECT id FROM sys.jobs WHERE stmt = ?",[i])).length>0)throw new u({code:"restore-copying",table:p(r)});if(n||await j(t,a)===0)await t(i,s);else if((await t("SELECT id FROM sys.jobs_log WHERE stmt = ? AND err\
    or IS NULL",[i])).length===0)throw new d({code:"restore-has-rows",pieces:[L(r)]});let[c,l]=[await j(t,e),await j(t,a)];if(l<c)throw new d({code:"restore-rows-refused",table:L(r),wanted:c,found:l});return c}var bt=t=>t.slice(t.indexOf(` (
    `));async function ue(t,e,o,n){await at(t,e);let[r,i]=[await C(t,e),await C(t,o)];if(Y(i).length>0)throw new d({code:"restore-blocked",tables:[p(o)]});let s=c=>n?bt(c):bt(c).replace(/ INTO \d+ SHARDS|\nWITH \(\n.*/gs,"");if(s(r)===s(i))return;let a={...e,table:`${e.table}_fit`};await t(`CREATE TABLE IF NOT EXISTS ${S(a)}${bt(i)}`),await gt(t,e,a,!1,o),await t(`ALTER CLUSTER SWAP TABLE ${S(a)} TO ${S(
    e)} WITH (drop_source = true)`)}var he=900,q=({schema:t})=>t===O;async function Ye({sql:t,config:e}){let o=(e.migrations?.files??[]).flatMap(({statements:r})=>r.map(i=>i.sql)),n=({table:r})=>new RegExp(`(?<!\\w)(?:${Dt([r.replaceAll('"','""')])})(?!\\w)`,"i").test(o.join(`
    `));return(await k(t)).filter(r=>r.type==="BASE TABLE"&&!q(r)&&n(r))}async function Ge(t,e){let{sql:o}=t,n=await J(o,e),r=n.filter(a=>!q(a)),i=T([...r.filter(({partition:a})=>!a),...n.some(q)?await Ye(t):[]]).map(p);if(i.length>0)throw new d({code:"restore-tables-exist",tables:i});let s=r.length>0?(await nt(o)).filter(a=>!te(a)):[];for(let a of r)if(s.some(c=>tt(a,c))||await j(o,a)>0)throw new d({
    code:"restore-has-rows",pieces:[L(a)]})}async function we(t){let e=await t(`SELECT DISTINCT schema_name AS "schema", table_name AS "table", recovery['type'] AS type FROM sys.shards
         WHERE "primary" AND coalesce(partition_ident, '') = '' OR "primary" AND recovery['type'] = 'SNAPSHOT' ORDER BY 1, 2, 3`);return o=>e.filter(n=>p(n)===p(o)).map(({type:n})=>n)}async function gn(t,e){let o=await we(t),n=T(e).filter(r=>o(r).includes("EMPTY_STORE"));if(n.length>0)throw new d({code:"restore-tables-exist",tables:n.map(p)})}async function je({sqlWithin:t}){let e=await pe(t(he));if(e)
    throw new u({code:"snapshot-running",snapshot:e})}var Ue=async(t,e)=>(await k(t)).filter(({table:o})=>o.startsWith(e));async function Tn(t,{parts:e},o){let{sql:n}=t,r=t.sqlWithin(he),i=e.some(({partition:l})=>l),a=(i?T(await J(n,e.map(l=>D(l,o)))):await Ue(n,o)).map(({schema:l,table:m})=>({schema:l,table:m.slice(o.length)}));a.sort((l,m)=>Number(q(m))-Number(q(l))),i||await Ge(t,a);let c=await J(n,
    a);for(let l of a){let m=D(l,o);if(!c.includes(l)){await fe(r,m,l.table);continue}if(q(l)){await r(`ALTER CLUSTER SWAP TABLE ${S(m)} TO ${S(l)} WITH (drop_source = true)`);continue}await ue(r,m,l,!1);for(let f of e.filter(y=>p(y)===p(l)))await gt(r,D(f,o),l,!1,f);await G(n,m)}}async function Rn(t,{snapshot:e,parts:o,partitions:n},r){let i=new Set(n.map(p)),s=[];for(let a of T(o).filter(c=>i.has(p(
    c))))(await Et(t,D(a,r))).length>0&&s.push(a);if(e.kind!=="archive")return s.length>0?[{code:"restore-blocked",tables:s.map(p)}]:[];for(let a of s)await at(t,D(a,r));return[]}var Xe=t=>T(t).map(e=>P(p(e)));async function Se(t){let{value:e,version:o}=await A(t,R.restore);if(e)return;let n=await t.sql(`SELECT DISTINCT schema_name AS "schema", table_name AS "table" FROM sys.shards
         WHERE "primary" AND recovery['type'] <> 'SNAPSHOT' ORDER BY 1, 2`),r=(await k(t.sql)).filter(i=>!n.some(s=>Ft(s,i)));await Gt(t,{id:"",phase:"failed",snapshot:"",at:0,earlier:[],blank:!0,made:Xe(r)},o)}async function On(t,{prefix:e,made:o,had:n=[]}){let{sql:r}=t,i=(s,a)=>s.includes(P(p(a)));if(e){let s=T([...await k(r),...await nt(r)]).filter(({table:a})=>a.startsWith(e));s.length>0&&await je(
    t);for(let a of s)await G(r,a)}else if(o){let s=await k(r),a=new Set(s.map(p));for(let l of T(await nt(r)).filter(m=>!a.has(p(m))))i(o,l)&&await G(r,l);let c=await we(r);for(let l of s.filter(m=>!i(n,m)))l.type!=="BASE TABLE"?await r(`DROP ${l.type==="VIEW"?"VIEW":"FOREIGN TABLE"} ${S(l)}`):i(o,l)&&!c(l).includes("EMPTY_STORE")&&await G(r,l)}}async function st(t){let{value:e}=await A(t,R.recovery);return e?.cluster===t.clusterId?e:void 0}async function Ee({sql:t}){return(await Ht(t)).some(e=>e.startsWith(Tt.restore))?(await t("SELECT name FROM sys.users WHERE name = 'system'")).length===0:!1}async function be(t){let e=await st(t);if(e||!t.config.backup)return e?.state??"free";let o=await jt(t.sql)||await Ee(t);return(await st(t))?.state??
    (o?"held":"free")}async function v(t,e,o){let{kube:n,config:r,clock:i,clusterId:s}=t,{value:a,version:c}=await A(t,R.recovery),l=JSON.stringify({cluster:s,state:e,remarks:o,at:e==="free"?i.now():void 0});a?.cluster===s&&(a.state==="free"||JSON.stringify(a)===l)||await n.patch("ConfigMap",r.stateConfigMap,{metadata:{resourceVersion:c,annotations:{[R.recovery]:l}},data:{[Rt]:e==="held"?"true":null}})}
    var ge=({request:t,own:e},o)=>!yt(t)||e===!0&&o.some(({name:n,kind:r})=>n===t.snapshot&&(r==="safety"||r==="archive"));function Ke(t,e,o){let{request:n,own:r}=t;if(ge(t,e))return"partial";if(r&&n.snapshot==="latest")return;let i=V(n.snapshot),s=a=>{let c=e.filter(({kind:l,cluster:m})=>l==="entry"&&m===a.cluster);return c.length>0?c.some(l=>M(l,n)):a.cluster!==i?.cluster&&a.time>(i?.time??0)};return o.
    filter(N).some(s)||e.some(a=>M(a,n,!0))?"spent":void 0}function ye({config:t,clusterId:e},o,n){let r=[...t.systemPassword.generated?["system"]:[],...t.principals.flatMap(({name:c,generate:l})=>l?c:[])],i=r.length>0?[{code:"passwords-renewed",users:r}]:[],s=o.find(({name:c})=>c===n);if(s?.lacks==="tables"){let c=o.find(l=>l.cluster===s.cluster&&Q(l));i.unshift({code:"restored-incomplete",snapshot:n,
    whole:c?.name})}let[a]=n==="latest"?St(o,g(e)):[];return a?.lacks==="tables"?[{code:"newer-incomplete",snapshot:a.name},...i]:i}async function Ve(t,{store:e}){return Kt(t,e,"history").catch(o=>{let n=o instanceof W?o.reason:void 0;throw!n||!("store"in n&&"detail"in n)?o:new u({code:"store-unknown",store:n.store,detail:n.detail})})}async function qn(t){let{backup:e,restore:o}=t.config,n=await be(t);
    if(n==="free")return;if(!e)return v(t,"free");!await st(t)&&await Ee(t)&&await Se(t),n==="held"&&await v(t,"held");let r=await Ve(t,e),i=r.filter(c=>(N(c)||c.kind==="other")&&(B(c)||I(c))),[s]=i;if(i.some(({cluster:c})=>c===g(t.clusterId)))return v(t,"free");if(!s)return o&&ge(o,r)&&r.some(c=>M(c,o.request))&&await Xt(t),v(t,"free");let a=o&&Ke(o,r,i);if(o&&!a){let c=o.own&&ye(t,r,o.request.snapshot);
    return v(t,"requested",c)}if(e.ifLost)return v(t,"automatic",ye(t,r,"latest"));throw await v(t,"held"),new d(o&&a?{code:"request-unfit",newest:s.name,snapshot:o.request.snapshot,why:a}:{code:"backups-found",store:qt(e.store),newest:s.name})}var Hn=({store:t})=>({store:t,request:{snapshot:"latest",type:"all",tables:[],sections:[],partitions:[]},implied:!0,own:!0});async function Bn(t){let{remarks:e}=await st(
    t)??{};return await v(t,"free",e),e}async function Mn(t){return await be(t)==="free"?Ut(t):"blank"}var Je=30,Qe=2;async function Kn(t){let e={code:"cluster-unreachable",detail:"no pod is running"},o=await t.routes(t),n=[];for(let r of o){let i=a=>Pt(c=>r(c,a)),s=i(Je);try{let a=await Lt(t.config.sql.via==="exec"?s:i(Qe));if(a&&!await _t(s))return{...t,sql:s,sqlWithin:i,clusterId:a};e={code:a?"state-not-recovered":"no-master"}}catch(a){a instanceof x&&n.push(a.message),e={code:"cluster-unreachab\
    le",detail:_(a)}}}throw n[0]&&n.length===o.length?new W({code:"sql-refused",detail:n[0]},At):new u(e)}export{oe as a,ne as b,mo as c,re as d,ve as e,Ae as f,Ce as g,po as h,fo as i,uo as j,ie as k,le as l,zo as m,D as n,tn as o,yt as p,Uo as q,Ge as r,we as s,gn as t,Tn as u,Rn as v,Xe as w,On as x,be as y,qn as z,Hn as A,Bn as B,Mn as C,Kn as D};
  chunk-RURUJBT7.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{g as at,i as st}from"./chunk-Y7X74CKM.mjs";import{a as it}from"./chunk-RL7VDJLH.mjs";import{g as U,q as y,r as b,v as q,w as T}from"./chunk-MPFAG2C2.mjs";import{A as S,o as k,p as tt,q as et,v as nt,x as ot,y as _,z as R}from"./chunk-TRKRPXGR.mjs";import{d as $,e as x,g as w,i as I,k as rt}from"./chunk-DSOPEYAG.mjs";var h=`${b}.ledger`,B=["series","step","attempt","checksum","state","place","ticket","expects","writes","snapshot","saved"],ct=`SELECT *, now()::BIGINT - ended::BIGINT AS age FROM ${h}`,L=({series:t,step:e,attempt:n})=>`${t}/${e}/${n}`;async function ut(t){await t(`CREATE TABLE IF NOT EXISTS ${h} (id TEXT PRIMARY KEY, series TEXT, step INT, attempt INT, checksum TEXT,
         state TEXT, place TEXT, ticket TEXT, expects TEXT, writes TEXT, answer TEXT, row_count BIGINT, error TEXT,
         started TIMESTAMPTZ DEFAULT now(), ended TIMESTAMPTZ) CLUSTERED INTO 1 SHARDS`);let[e]=await t("SELECT 1 FROM information_schema.columns WHERE table_schema = ? AND table_name = 'ledger' AND column_name = 'saved'",[b]);e||await t(`ALTER TABLE ${h} ADD COLUMN snapshot TEXT, ADD COLUMN saved TEXT[]`)}var kt=I($.relationUnknown,$.schemaUnknown);function W(t,e){return t(`REFRESH TABLE ${h}`).then(
    ()=>t(`${ct} WHERE series LIKE ? ORDER BY attempt, id`,[e])).catch(kt)}var O=async(t,e)=>(await t(`${ct} WHERE id = ?`,[L(e)]))[0]??e;async function M(t,e){return(await t(`INSERT INTO ${h} (id, ${B.join(", ")}) VALUES (?${", ?".repeat(B.length)}) ON CONFLICT DO NOTHING RETURNING id`,[L(e),...B.map(r=>e[r]??null)])).length>0}var mt=(t,e,{state:n,row_count:r,error:o})=>t(`UPDATE ${h} SET state = ?, \
    row_count = ?, error = ?, answer = NULL, ended = now() WHERE id = ?`,[n,r??null,o??null,L(e)]),A=(t,e)=>t(`DELETE FROM ${h} WHERE id = ?`,[L(e)]);var lt="dropped";async function dt(t,e){return(await t(`SELECT specific_name FROM information_schema.routines WHERE routine_schema = ? AND routine_name = ?
         GROUP BY 1 HAVING count(*) > 1 ORDER BY 1`,e)).length>0}async function ft(t,{place:e},n){let{path:r,replaces:o}=n.defines;if(!(!o||!await dt(t,r)))return await t(`DROP FUNCTION IF EXISTS ${n.sql.slice(o[0],o[1])}`).catch(i=>{throw i instanceof x?new S({code:"function-kept",place:e,detail:i.message}):i}),lt}async function pt(t,e,{defines:n}){if(!(!n||e.expects===lt||!await dt(t,n.path)))return n.
    replaces?{state:"void"}:{state:"failed",error:"the function exists, and keeps its old body. Write CREATE OR REPLACE FUNCTION"}}var wt=({ticket:t})=>`${rt} ${t} */`,It=10;async function D({sqlWithin:t},e,n,r){await t(It)(`UPDATE ${h} SET answer = $2, ended = now() WHERE id = $1`,[L(n)],{...e,stmt:`${wt(n)} ${r}`}).catch(o=>k.info(`No answer yet to the statement at ${n.place}: ${tt(o)}`))}var N=({expects:t})=>t==="true",qt=/^(password authentication failed|No valid auth\.host_based)/,Mt=1e3;function G(t){try{return JSON.parse(
    t)}catch{return t.startsWith('{"error"')?{error:{message:t}}:void 0}}var v=(t,e)=>({state:N(t)?"void":"failed",error:e.slice(0,Mt)}),X=({answer:t})=>Buffer.from(t??"","base64").toString();function Et(t){let e=X(t);if(qt.test(e))return{state:"void",error:e.trim()};let{error:n,rows:r,rowcount:o}=G(e)??{};if(n)return v(t,n.message);if(N(t)&&e!==""){let i=r?JSON.stringify(r):"many rows";return i==="[[\
    true]]"?{state:"done",row_count:1}:v(t,`it returned ${i}`)}if(o!==void 0)return Number(t.expects)>0&&o!==Number(t.expects)?{...v(t,`it wrote ${o} of its ${t.expects} rows`),row_count:o}:{state:"done",row_count:o}}var yt=(t,e,n)=>t(`${e} WHERE username = ? AND stmt LIKE ?`,[y,`${wt(n)}%`]);async function P(t,e){if(!e.answer&&(await yt(t,"SELECT id FROM sys.jobs",e)).length>0)throw new _({code:"stat\
    ement-running",place:e.place})}async function St(t,e){let n=Et(await O(t,e));if(n)return n;await P(t,e);let[r]=await yt(t,"SELECT error FROM sys.jobs_log",e),o=Et(await O(t,e));return o||(r?.error?v(e,r.error):N(e)?{state:"void"}:r&&!e.expects?{state:"done"}:void 0)}async function j(t){return(await t(`SELECT [table_schema, table_name] AS path FROM information_schema.tables WHERE table_type = 'BASE TABLE'
         AND table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', ?) ORDER BY table_schema, table_name`,[b])).map(({path:n})=>n)}var F=(t,e)=>t(`REFRESH TABLE ${e}`).catch(n=>{if(!(n instanceof x&&String(n.code).startsWith("4")))throw n});async function Q(t,e){return(await t("SELECT 1 FROM information_schema.tables WHERE table_schema = ? AND table_name = ? AND table_type != 'VIEW'",e)).length>
    0}async function gt(t,{place:e},{takes:n}){if(n&&await Q(t,n))throw new R({code:"name-of-table",place:e,table:n.join(".")})}async function ht(t,{series:e,step:n,checksum:r},{risks:o,spares:i}){let{sql:a,config:u}=t;if(!o||!u.backup)return{};let m=(await j(a)).filter(s=>s[0]!=="blob"&&o.some(f=>f.every((E,p)=>E===s[p]))),l=`${e}-${n}-${r.slice(0,4)}`.toLowerCase().replaceAll(".","_");if(m.length===
    0)return{};let c=await st(t,l,m,{partly:i}).catch(s=>{if(!(i&&s instanceof ot&&s.reason.code==="tables-unreadable"))throw s}),d=s=>/^[a-z_][a-z\d_]*$/.test(s)?s:w(s);return c?{snapshot:c,saved:m.slice(0,nt).map(s=>s.map(d).join("."))}:{}}var vt=/^(text|boolean|smallint|integer|bigint|ip|uuid|timestamp .*)$/;async function Dt(t,e,n,r){let o=(s,f)=>t(`SELECT ${s} FROM information_schema.${f} WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position`,n),i=(await o("column_name AS name","key_column_usage")).map(({name:s})=>s);if(i.every(s=>s==="_id"))return`(${e}) AS q`;let a=await o("column_name AS name, data_type AS type",
    "columns"),u=r??a.map(({name:s})=>s).filter(s=>!s.includes("[")),m=a.filter(({name:s,type:f})=>i.includes(s)&&u.includes(s)&&vt.test(f));if(m.length===0)return;let l=u.slice(0,Math.max(...m.map(({name:s})=>u.indexOf(s)))+1),c=m.map(({name:s,type:f})=>`try_cast(${w(s)} AS ${f}) AS ${w(s)}`),d=m.map(({name:s})=>`k.${w(s)} = t.${w(s)}`);return`(SELECT DISTINCT ${c.join(", ")} FROM (${e}) AS q (${l.map(
    s=>w(s)).join(", ")})) AS k
        LEFT JOIN ${w(...n)} AS t ON ${d.join(" AND ")} WHERE t.${w(m[0].name)} IS NULL`}async function C(t,e){let{spans:n,kind:r,columns:o}=e.source,[i,a]=[e.sql.slice(n[0],n[1]),e.sql.slice(n[2],n[3])],u=r==="keep"?await Dt(t,i,e.writes,o):r==="update"?`${i} ${a}`:`(${i}) AS q`;return u?Y(t,`SELECT count(*) FROM ${u}`):void 0}async function Y(t,e){let[n]=await t(`EXPLAIN (COSTS FALSE) ${e}`).catch(i=>{
    if(i instanceof x)return[];throw i});if(!n)return;let r=String(Object.values(n)[0]),o=i=>i.replaceAll('"',"");return{query:e,plan:r,tables:(await j(t)).filter(i=>o(r).includes(o(`[${i.join(".")} |`)))}}async function Ft(t,e){return e.source?(await C(t,e))?.tables??[]:e.expects===!0?(await Y(t,e.sql))?.tables??[]:[]}async function Tt(t,{place:e},n){let{expects:r,writes:o}=n;if(!o&&r!==!0)return;let i=await t(`SELECT DISTINCT table_schema || '.' || table_name AS name FROM sys.allocations
         WHERE "primary" AND current_state NOT IN ('STARTED', 'RELOCATING') ORDER BY 1`);if(i.length===0)return;let a=[o,...await Ft(t,n)].map(m=>m?.join(".")),u=i.map(({name:m})=>m).filter(m=>a.includes(m));if(u.length>0)throw new S({code:"rows-unreachable",place:e,tables:u})}async function Rt({sql:t,config:e},{writes:n}){let r=n?.join(".");r&&e.lifecycle?.some(o=>et(o)===r)&&await at(t,r)}async function bt(t,e){let{counted:n,written:r,before:o,after:i,readsItself:a,isSimple:u,drifts:m}=t,l=n-r,c=a?r:0,d=i.most-o.least-c;if(d===0&&!m)return!0;if(d<0||d>0&&m)return!1;let s=await e();if(s===void 0)return!1;let f=s>=n||a&&s===l;if(m)return f;if(!u)return l>d&&f;let E=i.rows-o.rows,[p,g]=[i.least-o.most-c-E,d-E];return l>g?f||a&&s>=l:p<=0&&f&&s<=n}var Ht=6e5,Ut=/\[(sys|information_schema|pg_catalog)\.|ForeignCollect\[|\brandom\(/,Bt=/\b(now|curdate|age)\(|\bcurrent_(time|date)/i,Wt=/CircuitBreaking|EOFException|executionContexts|ClassCast|NullPointer|OutOfBounds|IllegalState|AssertionError|Unsupported/;async function Ot(t,{tables:e}){if(e.length===0)return{least:0,most:0,rows:0};let n=async()=>(await t(`SELECT coalesce(sum(seq_no_stats['max\
    _seq_no'] + 1), 0) AS writes, coalesce(sum(num_docs), 0) AS docs
             FROM sys.shards WHERE "primary" AND schema_name || '.' || table_name = ANY(?)`,[e.map(a=>a.join("."))]))[0],{writes:r}=await n();for(let a of e)await F(t,w(...a));let{writes:o,docs:i}=await n();return{least:r,most:o,rows:i}}function V({series:t,step:e,attempt:n,checksum:r,place:o},i){let a=i==="count"?t.replace(/^(schedule\..+)\.\w+$/,"$1"):t,u=`${i}-${a}-${e}`.toLowerCase();return{series:`${i}\
    .${a}`,step:e,attempt:n,checksum:r,place:o,state:"started",ticket:u}}async function xt(t,e,n,r){let{sql:o}=t,i=await O(o,n);if(!i.answer||i.checksum!==n.checksum||(i.age??0)>Ht){let l=await e();i!==n&&await A(o,n);let c={plan:T(r.plan),activity:await Ot(o,r)};await M(o,{...n,expects:JSON.stringify(c)}),await D(t,l,n,r.query),await P(o,await O(o,n)),i=await O(o,n)}let a=X(i),{rows:u,error:m}=G(a)??
    {};if(u||Wt.test(a))return{...JSON.parse(i.expects),rows:u?.[0]?.[0]};throw await A(o,n),new S({code:"count-failed",place:n.place,detail:(m?.message??a)||"no answer"})}async function Lt(t,e,n,r){if(r.source?.kind==="create"&&await Q(t.sql,r.writes))return;let o=await C(t.sql,r);return JSON.stringify(o?await xt(t,e,V(n,"count"),o):{})}var J=({expects:t})=>t?.startsWith("{")===!0,K=(t,e,n)=>A(t,V(e,
    n));async function At(t,e,n,r,o){let{sql:i}=t,{rows:a,plan:u,activity:m}=JSON.parse(n.expects),l={state:"done",row_count:r};if(a===void 0)return{...l,error:"its rows could not be counted"};if(r>=a)return l;let c=`it wrote ${r} of its ${a} rows`,d=o?.source&&await C(i,o);if(!d)return{...l,state:"failed",error:c};let s=d.tables.some(p=>w(...p)===n.writes),f={counted:a,written:r,before:m,after:await Ot(
    i,d),readsItself:s,isSimple:d.tables.length===1&&!/Join|MultiPhase/.test(d.plan)&&s===(o.source.kind==="update"),drifts:u!==T(d.plan)||Bt.test(d.plan)},E=async()=>(await xt(t,e,V(n,"recount"),d)).rows;return!Ut.test(d.plan)&&await bt(f,E)?{...l,state:"failed",error:c}:{...l,error:`${c}, which may have changed while it ran`}}import{randomBytes as Gt}from"node:crypto";async function $t({sql:t}){let e={user:y,password:Gt(24).toString("hex")};await t(`CREATE USER ${y}`).catch(I($.roleExists)),await t(`REVOKE AL FROM ${y}`),await t(`DENY DQL, DML, DDL ON SCHEMA ${b} TO ${y}`),await t(`DENY DML ON SCHEMA sys TO ${y}`),await t(`GRANT DQL, DML, DDL TO ${y}`),await U(t,"5.9")||await t(`ALTER USER ${y} SET (statement_timeout = '0')`),await U(t,"6.0")||await t(`ALTER US\
    ER ${y} SET (insert_select_fail_fast = true)`),await t(`ALTER USER ${y} SET (password = ?)`,[e.password]);let[n]=await t("SELECT ?::TEXT AS answer",[],{...e,stmt:"SELECT current_user"}),r=Buffer.from(n?.answer??"","base64").toString();if(!r.includes(`[["${y}"]]`))throw new S({code:"sql-login-refused",detail:r.trim()});return e}var Xt=2e4,H=({sql:t})=>T(t);function Nt(t,e,n,r,o){let{line:i,expects:a,writes:u}=r;return{statement:r,entry:{series:t,step:e,attempt:(o?.attempt??0)+1,checksum:H(r),state:"started",place:`${n}:${i}`,expects:a?.toString(),writes:u&&w(...u)}}}var Pt=({state:t})=>t==="started";async function _t(t,e,n,r){let{sql:o}=t,i=await St(o,r);i||e.unknown(r);let a=i??{state:"failed",error:"its outcome is unkn\
    own"};r.writes&&await F(o,r.writes);let u=e.statements.find(c=>H(c)===r.checksum);if(u&&a.state==="done"&&(a=await pt(o,r,u)??a),J(r)&&(a.state==="done"&&(a=await At(t,n,r,a.row_count??0,u)),await K(o,r,"recount")),await mt(o,r,a),k.info(`The statement at ${r.place} is ${a.state}, with a row count of ${a.row_count??"none"}.`),a.state!=="void"||!a.error)return{...r,...a};let[{place:m},l]=[r,a.error];
    throw N(r)?new R({code:"assertion-failed",place:m,detail:l}):new S({code:"sql-login-refused",detail:l})}async function jt(t,e,n,{entry:r,statement:o}){if(!o)return r;if(o.defines)return{...r,expects:await ft(t.sql,r,o)};await gt(t.sql,r,o),await Tt(t.sql,r,o),await Rt(t,o);let i=o.source?await Lt(t,n,r,o):r.expects;return{...r,expects:i,...e.work==="migration"&&await ht(t,r,o)}}async function Qt(t,e,n){
    let{sql:r,clock:o,clusterId:i}=t,a=o.now()+Xt,u,m=()=>u??=$t(t).then(c=>ut(r).then(()=>c)),l=[];for(let c of await W(r,e.series))l.push(Pt(c)?await _t(t,e,m,c):c);for(let c;c=await e.next(l);){if(u&&o.now()>a)throw new _({code:"statement-next",place:c.entry.place});let d=await m(),{series:s,step:f}=c.entry,E=`${s}-${f}-${T([i,c.entry,o.now()])}`.toLowerCase(),p={...await jt(t,e,m,c),ticket:E};if(J(
    p)&&await K(r,p,"count"),await n(),!await M(r,p))throw new _({code:"turn-taken",by:e.work});c.statement&&await D(t,d,p,c.statement.sql);let g=l.findLast(Z=>Z.series===s&&Z.step===f);g?.state==="void"&&await A(r,g),l.push(c.statement?await _t(t,e,m,p):p)}return l}var Je=t=>t.flatMap(({state:e,place:n,error:r})=>e==="done"&&r?[{code:"rows-unconfirmed",place:n,detail:r}]:[]);async function Ke(t,e){let n=await W(
    t.sql,e.series),r=n.find(Pt);if(r)await P(t.sql,r);else if(n.length>0&&!await e.next(n))return n;return it(t,e.work,o=>Qt(t,e,o))}var rn="V%",z="V0",on=t=>({series:z,step:0,attempt:1,checksum:t,state:"done",place:"migrations.baseline"}),Ct=({resolve:t=[]},e)=>t.find(n=>n.id===e)?.as,Yt=t=>t.filter(({state:e})=>e==="done").map(({series:e,checksum:n})=>e===z?n:e.slice(1)).reduce((e,n)=>q(e,n)<0?n:e,"0");function Vt(t,e,n,r){let{name:o,statements:i}=e,a=`V${e.version}`,u=i.map(H),[m,l]=[n.get(0),T(u)];if(m?.checksum===l)return;
    let c=[...n.values()].find(({state:p})=>p==="failed"),d=Ct(t,c?.ticket);if(c&&d==="done")return{entry:{...c,attempt:c.attempt+1,state:"done",error:null}};let s=[...n.values()].some(p=>p.state==="done"&&p.checksum!==u[p.step-1]),f=i.findIndex((p,g)=>n.get(g+1)?.state!=="done");if(s||f>=0&&q(e.version,r)<0){let p=`v${e.version}-${l}`;if(Ct(t,p)==="done")return{entry:{series:a,step:0,attempt:(m?.attempt??
    0)+1,checksum:l,state:"done",place:o}};let g={file:o,id:p};throw new R(s?{code:"migration-changed",...g}:{code:"migration-out-of-order",...g,version:r})}if(f<0)return;let E=n.get(f+1);if(E?.state==="failed"&&E.checksum===u[f]&&d!=="retry")throw new R({code:"statement-failed",place:E.place,id:E.ticket,detail:E.error??""});return Nt(a,f+1,o,i[f],E)}function an(t,e){let n=new Map;for(let i of e)n.set(
    i.series,(n.get(i.series)??new Map).set(i.step,i));let r=n.get(z)?.get(0)?.checksum??"0",o=Yt(e);for(let i of t.files.filter(a=>q(a.version,r)>0)){let a=Vt(t,i,n.get(`V${i.version}`)??new Map,o);if(a)return a}}export{h as a,W as b,j as c,$t as d,H as e,Nt as f,Je as g,Ke as h,rn as i,on as j,Ct as k,Yt as l,an as m};
  chunk-TRKRPXGR.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{e as f}from"./chunk-DSOPEYAG.mjs";var ie={http:4200,transport:4300,postgres:5432,control:5050,metrics:7071};var de={dataNodes:"CRATE_DATA_NODES",dataMajority:"CRATE_DATA_MAJORITY",initialMasters:"CRATE_INITIAL_MASTERS"};var le="CRATE_CLUSTER_ID",b={converge:"cloud.crate.io/last-converge",backup:"cloud.crate.io/last-backup",goodBackup:"cloud.crate.io/last-good-backup",lifecycle:"cloud.crate.io/last-lifecycle",recovery:"cloud.crate.io/recovery",restore:"cloud.crate.io/restore",rollout:"cloud.crate.io/last-rollout",lease:"cloud.crate.io/turn"},ce="timeout-seconds",pe="config.json",ue=2,he={backup:"cdk8s_backup_",history:"\
    cdk8s_history_",restore:"cdk8s_restore_"},ge="cloud.crate.io/rotated-for",me={name:"cloud.crate.io/cluster",namespace:"cloud.crate.io/cluster-namespace"};var w={converge:{source:"converge/index.ts",account:"tasks",live:!0},backup:{source:"backup/index.ts",account:"tasks",live:!0},lifecycle:{source:"lifecycle/index.ts",account:"tasks",live:!0},rollout:{source:"rollout/index.ts",account:"rollout",live:!0},schedule:{source:"migrations/schedule.ts",account:"tasks",live:!0},drill:{source:"drill/index.ts",account:"drill",live:!1}},j=Object.keys(w),F=e=>w[e]?.
    live!==!1,fe=j.filter(F);var be="CRATE_HELD",$=(e,t)=>`CRATE_${e}_${t}`.toUpperCase();function k(e,t){let[o,n]=[$(e,"failed"),$(e,"waiting")];return{data:t==="waiting"?{[n]:"true"}:{[n]:null,[o]:t==="failed"?"true":null}}}var R={DEBUG:0,INFO:1,WARN:2,WARNING:2,ERROR:3,CRITICAL:3},V=R[process.env.LOG_LEVEL?.toUpperCase()??""]??1;function u(e){return R[e]<V?()=>{}:t=>{process.stdout.write(`${new Date().toISOString()} ${e} ${t}
    `)}}var we={debug:u("DEBUG"),info:u("INFO"),warn:u("WARNING"),error:u("ERROR")},v=e=>e instanceof Error?e.message:String(e);var Re=({table:e})=>e.join("."),ve=e=>e?.dryRun?void 0:e?.steps.find(({drop:t})=>t),Se=e=>!/^([0-4]\.|5\.([0-8]\.|9\.\d\b|10\.0\b))/.test(e),S=["move","replicas","optimize","archive","drop"],xe="cloud.crate.io/lifecycle-tables";var r=e=>e.slice(0,20).join(", ")+(e.length>20?" and more":""),h=(e,t,o=`${t}s`)=>`${e} ${e===1?t:o}`,x=e=>/^[\w.:/@=-]+$/.test(e)?e:`'${e.replaceAll("'","'\\''")}'`;var l=({type:e,place:t,secret:o})=>`the ${e} store ${o?`named in the Secret ${o}`:t}`,T="Open what is closed. For a lost shard, bring its node back, or run: cdk8s-cratedb restore --missing",Y="To start afresh and leave them as they are, give spec.backups another basePath.",E={"store-unusable":({store:e,detail:t})=>`${l(e)} cannot be used. Check its address, that it exists and has room, and the cre\
    dentials. CrateDB says: ${t}`,"store-slow":({store:e,detail:t})=>`${l(e)} takes too long to list its snapshots (${t}). Drop some of them.`,"list-unreadable":({store:e,detail:t})=>`the list of clusters in the folder _clusters of ${l(e)} cannot be read, and holds no data. Delete that folder, and the next backup writes it again. CrateDB says: ${t}`,"repository-in-use":({repository:e,detail:t})=>`the \
    repository ${e} is still in use: ${t}`,"backups-removed":()=>"the cluster has no backups any more","snapshot-running":({snapshot:e})=>`the snapshot ${e} is being taken`,"snapshots-busy":()=>"another snapshot is being taken or deleted","snapshot-taken":({snapshot:e})=>e,"snapshot-incomplete":({snapshot:e,state:t,detail:o})=>`the snapshot ${e} is ${t}, so nothing was deleted. ${o}`.trim(),"primaries\
    -awaited":({tables:e})=>`${r(e)} lacks a primary shard, which may yet come back`,"primaries-missing":({tables:e})=>`no snapshot was taken and none deleted, because ${r(e)||"a table"} lacks a primary shard. Bring its node back, or run: cdk8s-cratedb restore --missing`,"backup-incomplete":({snapshot:e,tables:t})=>`${e} is incomplete. It lacks users, views and functions, and what is closed or has los\
    t a shard of ${r(t)}. ${T}`,"tables-unreadable":({tables:e})=>`no snapshot can be taken of ${r(e)}, which is closed or has lost a shard. ${T}`,"blob-tables-skipped":({tables:e})=>`${r(e)} ${e.length===1?"is":"are"} not in the snapshot, because CrateDB leaves blob tables out. Copy the blobs in another way, and say so with backups.skipBlobTables: true.`,"snapshots-unreadable":({snapshots:e})=>`the d\
    etails of ${r(e)} cannot be read, so retention neither counts nor deletes them. If that lasts, remove them with DROP SNAPSHOT.`,"snapshot-not-found":({snapshot:e,tables:t,newest:o})=>`the store has no good snapshot "${e}"${t.length>0?` that holds ${r(t)}`:""}. `+(o.length>0?`Its newest are ${r(o.map(({name:n,state:s})=>`${n} (${s})`))}.`:"It is empty; check its address and basePath."),"latest-unkn\
    own":({snapshots:e,readable:t})=>`the details of ${r(e)} cannot be read, so the newest backup is not known. Repair the store${t?`, or name ${t} in place of "latest"`:", or name a snapshot"}.`,"histories-overlap":({snapshots:e})=>`two clusters have backed up to this store during the same time, so "latest" could mean either. Their newest backups are ${r(e)}. Give the name of the one that you want.`,
    "backups-found":({store:e,newest:t})=>`this cluster is blank, and ${l(e)} holds another cluster's backups, of which the newest is ${t}. No user, table or backup is made until you choose. To bring the data back, set cluster.restoreSnapshot: {snapshot: latest}. ${Y}`,"request-unfit":({newest:e,snapshot:t,why:o})=>`this cluster is blank, and its store holds another cluster's backups, of which the new\
    est is ${e}. The file's request to restore "${t}" does not run, because ${o==="spent"?"an earlier cluster has had it":"it leaves out tables"}. To bring all data back, set cluster.restoreSnapshot: {snapshot: latest}. To run the request as it is, give spec.backups another basePath, and keep the present one under restoreSnapshot.`,"store-unknown":({store:e,detail:t})=>`this cluster is blank, and ${l(
    e)} cannot be read, so it may hold the backups of a lost cluster. No user or table is made until it can. Check its address, that it exists, and the credentials. If only its folder _clusters is damaged, give spec.backups another basePath, and restoreSnapshot the lost cluster's own folder. CrateDB says: ${t}`,"store-first":()=>"this blank cluster is held back until converge has found its store empty\
    , or has restored from it","passwords-renewed":({users:e})=>`the generated passwords of ${r(e)} are new if their Secrets were lost with the cluster. Restart the clients that have read the old ones.`,"restored-incomplete":({snapshot:e,whole:t})=>`${e} is incomplete, so the tables and partitions that were closed or had lost a shard have not come back.${t?` To get them from the last whole backup, run\
    : cdk8s-cratedb restore --snapshot ${t} --table TABLE`:""}`,"newer-incomplete":({snapshot:e})=>`the newer backup ${e} was passed over, because it is incomplete. To get a table's newer rows from it, run: cdk8s-cratedb restore --snapshot ${e} --table TABLE`};var A={"drain-moving":({nodes:e,shards:t})=>`${t} shard(s) left on ${r(e)}`,"drain-paused":({nodes:e})=>`the drain of ${r(e)} goes on when the node that is restarting is back`,"drain-needs-nodes":({nodes:e})=>`${r(e)} must join before the drain can finish`,"drain-stuck":({nodes:e,tables:t,detail:o})=>`${r(e)} cannot be emptied: no other node takes the shards of ${r(t)}. CrateDB says: ${o}. Lower n\
    umber_of_replicas of those tables, make room on the other nodes, or remove drain.`,"drain-overridden":({nodes:e,tables:t})=>`${r(e)} cannot be emptied and kept empty: ${r(t)} has routing.allocation settings that override a drain. Reset its require, include and exclude._name; an exclude by another attribute can stay.`,drained:({nodes:e})=>`${r(e)} empty`,"nodes-stopping":({nodes:e})=>`${r(e)} still\
     stopping`};var z={memory:"limits.memory",heap:"limits.memory or heap",disk:"disk.size"},C={"drill-starting":()=>"starting the throw-away node and reading the store","drill-restoring":({snapshot:e})=>`restoring ${e}`,"drill-querying":({snapshot:e})=>`running the queries on ${e}`,"drill-passed":({snapshot:e,tables:t,queries:o})=>`restored ${h(t,"table")} from ${e}, and ${h(o,"query","queries")} returned true`,
    "drill-removed":()=>"the cluster has no drill any more","drill-no-backup":()=>"the store holds no good backup of this cluster. Take one, and run the drill again.","drill-unreadable":({snapshot:e})=>`the newest backup, ${e}, is not in the store or cannot be read. Check the store and the drill's credentials, and take another backup.`,"drill-snapshot-gone":({snapshot:e})=>`${e} was deleted from the s\
    tore during the drill. Run it again.`,"drill-tables-missing":({snapshot:e,tables:t})=>`${e} does not bring back ${r(t)}`,"drill-shards-failed":({snapshot:e,tables:t,detail:o})=>`${r(t)} cannot be restored from ${e}. CrateDB says: ${o}`,"drill-rows-lost":({snapshot:e,tables:t})=>`${r(t)} came back empty from ${e}, and held rows when that backup began. Take another backup, and run the drill again.`,
    "drill-tables-emptied":({snapshot:e,tables:t})=>`${r(t)} came back empty from ${e}, and held rows in the last drill. If that is meant, run the drill again. Otherwise restore the rows from an older snapshot.`,"drill-stalled":({snapshot:e,tables:t})=>`${r(t)} cannot be restored from ${e}. CrateDB does not begin, which happens when a shard's list of files is missing or damaged.`,"drill-query-untrue":({
    position:e,query:t,answer:o})=>`query ${e} returned ${o}, not true: ${t}`,"drill-query-refused":({position:e,query:t,detail:o})=>`query ${e} failed: ${t}. CrateDB says: ${o}`,"drill-out-of":({resource:e})=>`the throw-away node ran out of ${e==="disk"?"disk space":e}. Raise ${z[e]} under backups.drill.resources, or list fewer tables.`,"drill-node-ended":({detail:e})=>`the throw-away node has stoppe\
    d: ${e}`,"drill-timeout":({minutes:e})=>`it did not end within ${h(e,"minute")}. Raise backups.drill.timeoutMinutes or its resources, or list fewer tables.`};var J={move:["to move","moved"],replicas:["to get other replicas","given other replicas"],optimize:["to optimize","optimized"],archive:["to archive","archived"],drop:["to drop","dropped"]},O=(e,t)=>S.flatMap(o=>e[o]?`${e[o]} ${J[o][t]}`:[]).join(", "),H=e=>O(e,1);function X(e){let{partitions:t,dryRun:o,due:n,dropping:s,closed:d,ageless:c,misdated:p,unread:i,snapshot:y}=e;if(t===void 0)return"the t\
    able does not exist";let K=s?` (the periods that begin from ${s[0]} to ${s[1]})`:"";return[`${t} partition(s)`,`${o?"dry run, ":""}${O(n,0)||"nothing due"}${K}`,...d?[`${d} left alone because closed`]:[],...c?[`${c} left alone because NULL`]:[],...p?[`${p} kept because dated before 1971`]:[],...i?[`${i.partitions} kept for the schedule ${i.schedules.join(" and ")}`]:[],...y?[`saved before its firs\
    t drop in ${y}`]:[]].join(", ")}var D={"table-tended":e=>`${e.table}: ${[H(e.done),X(e)].filter(Boolean).join(", now ")}`,"not-partitioned-by":({table:e,column:t,columns:o})=>`${e} is left alone, because it is not partitioned by ${t}. `+(o.length>0?`Its partition columns are ${o.join(", ")}.`:"It has no partitions."),"period-unknown":({table:e,column:t,detail:o})=>`${e} is left alone, because the \
    period of ${t} cannot be told. It must be a timestamp that is generated as date_trunc('day', ts), with any unit, from a timestamp column. It is: ${o}`,"lifecycle-after-restore":()=>"no partition is touched until the restore has succeeded","backup-first":()=>"a backup that is waiting goes first","more-due":({table:e})=>`more partitions of ${e} are due`,"archive-incomplete":({table:e,snapshot:t,detail:o})=>`\
    the archive ${t} is not whole, so its partitions of ${e} were not dropped: ${o}`,"archive-reading":({snapshot:e})=>`${e??"an archive"} is being read back`,"archive-damaged":({table:e,snapshot:t,detail:o})=>`the archive ${t} cannot be restored, so its partitions of ${e} were not dropped. Files of the store are missing or damaged, and backups share them. Put them back, or give backups another basePa\
    th, where all is written afresh. The cause: ${o}`,"archive-unplaced":({table:e,snapshot:t,detail:o})=>`the archive ${t} cannot be read back, so its partitions of ${e} were not dropped. That needs a place for a second copy of one partition. Grow the disks, raise cluster.max_shards_per_node, or reset the routing.allocation setting that no node meets. CrateDB says: ${o}`,"archive-needs-upgrade":({node:e})=>`\
    nothing is archived until ${e} runs CrateDB 5.9.10, or 5.10.1 or later, which can read an archive back`,"rule-table-gone":({table:e})=>`${e} no longer exists, so its rule does nothing. If it was renamed, give the rule the new name. Otherwise remove the rule.`,"roll-up-running":({schedule:e})=>`the schedule ${e}, which is running, goes first`,"archive-unsettled":({table:e})=>`a partition of ${e} is\
     not archived yet, because it is still being written to`,"tier-absent":({table:e,group:t})=>`no partition of ${e} is sent to the group ${t}, because none of its nodes can take shards`,"partitions-moving":({table:e,partitions:t})=>`${t} partition(s) of ${e} are moving`,"move-stuck":({table:e,detail:t})=>`partitions of ${e} cannot move. Give their group more nodes or room, or lower replicas. CrateDB\
     says: ${t}`,"move-overridden":({table:e,attribute:t})=>`partitions of ${e} do not move, because its routing.allocation.require or include of ${t} overrides the move. Reset that setting, or use exclude in its place.`,optimizing:({table:e})=>`${e} waits for a partition to be optimized`};var Q=10,g=(e,t)=>`add {id: ${e}, as: ${t}} to migrations.resolve`,_=e=>e?`Look at the database. Then ${g(e,"done")} to go on after it, or the same with "as: retry" to send it again.`:"The next run starts afresh.",L={migrated:({version:e})=>`at version ${e}`,"statement-running":({place:e})=>`the statement at ${e} is running`,"statement-next":({place:e})=>`the statement at ${e} is next`,"statement-\
    failed":({place:e,id:t,detail:o})=>`the statement at ${e} failed (${o}). Rows that it has written stay. ${_(t)}${t?" A corrected statement runs without either.":""}`,"statement-unknown":({place:e,id:t})=>`the statement at ${e} was started, and may have done all, some or none of its work. ${_(t)}`,"assertion-failed":({place:e,detail:t})=>`the assertion at ${e} does not hold (${t}). Each later run c\
    hecks it again.`,"name-of-table":({place:e,table:t})=>`the statement at ${e} is not sent, because it would take the name of the table ${t}. Correct the statement, or rename that table.`,"function-kept":({place:e,detail:t})=>`the function at ${e} keeps its old body. This CrateDB replaces a function only if it can be dropped first (${t}). Give the new function another name.`,"rows-unreachable":({place:e,
    tables:t})=>`the statement at ${e} is not sent, because ${t.join(", ")} lacks a shard, whose rows it could miss. Bring that shard's node back, or run: cdk8s-cratedb restore --missing`,"count-failed":({place:e,detail:t})=>`the rows of the statement at ${e} cannot be counted (${t}), so it is not sent. Correct the statement or those rows. Each later run tries again.`,"rows-unconfirmed":({place:e,detail:t})=>`\
    nothing confirms that the statement at ${e} skipped no row (${t}). An assertion after it can.`,"statement-saved":({place:e,snapshot:t,tables:o})=>`to get back the rows from before the statement at ${e}, run ${o.map(n=>`restore --table ${x(n)} --snapshot ${t}`).join(" and ")}${o.length<Q?"":", and likewise for any other table of that snapshot"}`,"migration-changed":({file:e,id:t})=>`${e} differs fr\
    om what has run under its version. Put it back, and write the change as a new file. To count it as applied as it stands, ${g(t,"done")}.`,"migration-out-of-order":({file:e,id:t,version:o})=>`${e} has statements that have not run, but version ${o} has. Move them to a new last file. To count the file as applied, ${g(t,"done")}.`,"baseline-needed":({tables:e})=>`there are tables, such as ${e.join(", ")}\
    , and no ledger says which migrations they have had. Set migrations.baseline to the version of the last one, or to 0 for none.`,"baseline-spent":()=>"the ledger has begun, so remove migrations.baseline. After a restore of tables alone, it would run old files again.","owns-views":({name:e,views:t})=>`the user ${e} has lost its password, and may only read. It stays because a view works with its owne\
    r's privileges. Drop ${t.join(", ")}, or create each again in a migration with CREATE OR REPLACE VIEW. A later run then drops the user.`,"sql-login-refused":({detail:e})=>`the user cdk8s_sql cannot log in on its node's loopback (${e}). Check your auth.host_based settings.`,"sql-after-restore":()=>"the restore has to succeed first","migrations-first":()=>"the migrations have to finish first","sched\
    ule-removed":()=>"the cluster no longer has this schedule","schedule-ran":({rows:e})=>`${e} row(s) written`};var N={"restore-first":()=>"the restore into this blank cluster has to succeed first","restore-claimed":()=>"another run is starting the restore","restore-running":({snapshot:e})=>`restoring ${e}`,"restore-copying":({table:e})=>`copying the restored rows into ${e}`,restored:({snapshot:e})=>`restored ${e}`,"restore-spent":({snapshot:e})=>`the request to restore "${e}" has already run or failed, on \
    this cluster or on one before it, and does not run again. To restore again, name another snapshot.`,"restore-closed":({snapshot:e,detail:t})=>`the request to restore "${e}" has failed, and does not run again by itself. To try again, change it, or apply the file once without restoreSnapshot and then with it.${t&&` It failed because: ${t}`}`,"restore-would-overwrite":({table:e})=>`the snapshot has a\
     foreign table or a view named ${e}, and CrateDB would write it over what has that name now. Name a newer snapshot, or give ${e} another name with ALTER TABLE \u2026 RENAME TO until the restore is done.`,"restore-tables-exist":({tables:e})=>`${r(e)} already exist, and a restore never overwrites a table. List the others under tables, give these another name with ALTER TABLE \u2026 RENAME TO, or use the \
    restore command, which restores a table beside the live one.`,"restore-has-rows":({pieces:e})=>`${r(e)} has rows, and a restore never overwrites those. The restore command replaces a partition that has lost a shard, and with --as it restores any partition into a table of its own.`,"restore-columns":({table:e,columns:t})=>t.length>0?`${e} is partitioned by ${t.join(", ")}. Give a value for each of \
    those columns, in that order.`:`${e} is not partitioned.`,"restore-columns-moved":({table:e,gone:t,added:o})=>`since the snapshot, ${e} has lost ${r(t)} and gained ${r(o)}, so the restored rows would lack the values of a renamed column. Add ${r(t)} again with ALTER TABLE \u2026 ADD COLUMN, and restore again. Then move the values with UPDATE if you need them.`,"restore-incomplete":({tables:e,detail:t})=>`${r(
    e)} did not come back whole: ${t.replace(/\.$/,"")}. ${/routing\.allocation\.(require|include|exclude)/.test(t)?"A table is pinned to nodes that this cluster does not have. Add a group of that name, and restore again.":/watermark|No space left/.test(t)?"The disks need more room. Grow them with growTo, and restore again.":"Repair the store and restore again, or name another snapshot."}`,"restore-ro\
    ws-refused":({table:e,wanted:t,found:o})=>`only ${o} of ${t} restored rows fit the columns and constraints that ${e} has now. A closed partition takes none. With --as, the restore command brings them all back into a table of their own.`,"restore-functions-missing":({functions:e})=>`a restored table calls ${r(e)}, which neither the cluster nor the snapshot has. Run CREATE FUNCTION for that, and res\
    tore again.`,"restore-blocked":({tables:e})=>`writes to ${r(e)} are blocked, in the table or in some of its partitions. To allow them: ALTER TABLE \u2026 SET ("blocks.write" = false).`,"restore-archive-ruled":({table:e})=>`the lifecycle rule of ${e} would drop the archive's partitions again. The restore command brings an archive back under a name of its own.`,"restore-tables-only":({snapshot:e})=>`${e}\
     holds only tables, and no users, settings, views or functions.`,"restore-left-out":({section:e})=>`the cluster has ${e} of its own, so those of the snapshot were left out. To replace them, restore with sections: [${e}].`};var I={"rollout-unapplied":({statefulSet:e})=>`the StatefulSet ${e} is not yet that of this commit`,"rollout-replacing":({pod:e,left:t,broken:o})=>`replacing ${e}${o?", which an earlier commit broke":""}, with ${t} more to go`,"rollout-window":({window:{cron:e,timeZone:t},opens:o})=>`the rollout window ("${e}" in ${t}) is closed${o?` until ${o}`:""}`,"rollout-nodes-down":({nodes:e})=>`${r(e)} must\
     be in the cluster and ready first`,"rollout-scaling":({statefulSet:e})=>`the surplus pods of ${e} must stop first`,"rollout-red":({tables:e})=>`no node stops while ${r(e)} lacks a primary shard`,"rollout-recovering":()=>"no node stops while shards are recovering","rollout-only-copy":({node:e,tables:t})=>`${e} is next, but has the only started copy of a shard of ${r(t)}. Give the replicas a node, \
    or lower number_of_replicas.`,"rollout-draining":({node:e})=>`${e} is next, but its drain has not finished`,"rollout-disks-full":({nodes:e})=>`no node stops while a disk of ${r(e)} is above a watermark, where it would get no replicas back. Free some space, or set growTo.`,"rollout-budget":({pod:e})=>`${e} is next, but a disruption budget does not allow that now`,"rollout-downgrade":({nodes:e,to:t})=>`${r(
    e)} already ran a newer minor version, whose disks ${t} cannot read. No pod was replaced; set the version back.`,"rollout-unreplicated":({tables:e})=>`there are no replicas of ${r(e)}, so a part of each is away while its node restarts`,"upgrade-skips":({from:e,to:t})=>`a node still runs ${e}, and ${t} is not the next minor version`,"upgrade-old-tables":({to:e,tables:t})=>`${e} cannot read ${r(t)},\
     created two major versions earlier. Copy the rows into new tables, and drop the old ones.`,"upgrade-refused":({from:e,to:t,reason:o})=>`the upgrade from ${e} to ${t} is refused: ${o}`};var W={"grant-waiting":({relations:e})=>`no grants yet on ${r(e)}, which do not exist; a later run adds them`,"grant-denied":({name:e,privileges:t})=>`${e} is not granted ${r(t)}, because a DENY forbids it. To lift the DENY, REVOKE that privilege by SQL.`,"change-refused":({name:e,change:t,detail:o})=>`CrateDB refuses to ${t} for ${e}: ${o}`,"name-taken":({name:e,existing:t})=>`${e} exists as a ${t}\
    . Drop it, or give the ${t==="user"?"role":"user"} another name.`,"not-dropped":({name:e,kind:t,detail:o})=>`the ${t} ${e} has lost all access, and a later run drops it once CrateDB allows that: ${o}`,"connection-unwritable":({name:e,secret:t,detail:o})=>`the connection Secret ${t} of ${e} cannot be written. Check that its namespace exists, and that the Secret, Role and RoleBinding of the manifest\
    s were applied there. Kubernetes says: ${o}`,"connection-foreign":({name:e,secret:t})=>`the connection Secret ${t} of ${e} is left alone, because its labels do not name this cluster. If another cluster renders it too, give each its own name. Otherwise apply the manifests again.`};var Z={"secret-missing":({name:e,key:t})=>`the Secret ${e} ${t?`has no value under "${t}"`:"does not exist"}`,"object-missing":({kind:e,name:t})=>`the ${e} ${t} does not exist`,"api-refused":({detail:e})=>e,"sql-refused":({detail:e})=>e,unexpected:({detail:e})=>e,"turn-taken":({by:e})=>`${e?`a ${e} task`:"a statement of another task"} has to finish first`,"config-changed":()=>"the configuration ha\
    s changed","dns-failed":({host:e,detail:t})=>`the cluster is not available: ${e} has no address (${t}). Either no pod is running, or the name cannot be looked up.`,"cluster-unreachable":({detail:e})=>`the cluster is not available: ${e}`,"no-master":()=>"the cluster is not available: it has no master","state-not-recovered":()=>"the cluster is not available: it waits for its data nodes","claim-unbou\
    nd":({claim:e})=>`the claim ${e} is not bound`,"class-cannot-expand":({claim:e,size:t,storageClass:o})=>`the claim ${e} cannot grow to ${t}: its storage class "${o}" cannot expand. Set allowVolumeExpansion on the class, or remove growTo.`,"claim-refused":({claim:e,size:t,detail:o})=>`the claim ${e} cannot grow to ${t}: ${o}`,...W,...A,...E,...N,...C,...I,...D,...L};function m(e){let t=Z[e.code];return t?
    t(e):JSON.stringify(e)}var P=e=>e.flatMap(({step:t,reasons:o})=>o.map(n=>`${t}: ${m(n)}`));var a=class extends Error{reason;tries;constructor(t,o){super(m(t)),this.reason=t,this.tries=o}},B=class extends a{constructor(t){super(t,1/0)}},M=class extends a{constructor(t){super(t,1)}},q=class extends a{constructor(t){super(t,5)}},ee=15,te=({code:e})=>String(e).startsWith("4")?3:7;function G(e){return e instanceof a?[e]:e instanceof AggregateError?e.errors.flatMap(G):e instanceof f?[new a({code:"\
    sql-refused",detail:e.message},te(e))]:[new a({code:"unexpected",detail:v(e)},ee)]}var oe=3,U=class{stepErrors=[];async run(t){try{return await t(),!0}catch(o){return this.stepErrors.push(...G(o)),this.stepErrors.filter(({reason:n})=>n.code==="unexpected").length>=oe&&this.finish(),!1}}finish(){if(this.stepErrors.length>0)throw new AggregateError(this.stepErrors)}};var re=50,ne=600,it=500,se=50,ae=10;async function dt({clock:e},t){for(let o=1;;await e.sleep(o++*se))try{return await t()}catch(n){let s=n instanceof a?n.reason:void 0;if(s?.code!=="api-refused"||s.status!==409||o===ae)throw n}}function lt({kube:e,config:t},o,n,s){return e.patch("ConfigMap",t.stateConfigMap,{metadata:{resourceVersion:s,annotations:{[o]:n&&JSON.stringify(n)}}})}function ct({kube:e,
    config:t},o,n){return e.patch("ConfigMap",t.stateConfigMap,{metadata:{annotations:{[b[o]]:JSON.stringify(n)}},...k(o,n.result)})}async function pt({kube:e,config:t},o){let{metadata:n}=await e.get("ConfigMap",t.stateConfigMap),s=n.annotations?.[o];return{value:s?JSON.parse(s):void 0,version:n.resourceVersion}}function ut({kube:e,config:t,clock:o},n,s){let d=JSON.parse(JSON.stringify(s),(p,i)=>p==="\
    detail"?e.redacted(String(i)).replace(/\s+/g," ").slice(0,ne):Array.isArray(i)?i.slice(0,re):i),c=new Date(o.now()).toISOString();return{result:n,message:P(d).join(`
    `),revision:t.revision,at:c,steps:d}}export{ie as a,de as b,le as c,b as d,ce as e,pe as f,ue as g,he as h,ge as i,me as j,w as k,j as l,be as m,$ as n,we as o,v as p,Re as q,ve as r,Se as s,S as t,xe as u,Q as v,m as w,a as x,B as y,M as z,q as A,ee as B,te as C,G as D,U as E,it as F,dt as G,lt as H,ct as I,pt as J,ut as K};
  chunk-XESXDRBC.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as u}from"./chunk-DSOPEYAG.mjs";import{request as p}from"node:http";import{text as m}from"node:stream/consumers";function a(e,t){let o=e.protocol==="https:"?u("node:https").request(e,t):p(e,t);return o.on("timeout",()=>o.destroy(new Error(`no answer within ${t.timeout/1e3} s`)))}function q(e,t,o){return new Promise((s,r)=>{a(e,t).on("response",n=>{m(n).then(i=>s({status:n.statusCode??0,body:i}),r)}).on("error",r).end(o)})}export{q as a};
  chunk-Y7X74CKM.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as $,c as x,i as N,l as I}from"./chunk-RL7VDJLH.mjs";import{R as k,S as E,U as M,k as S,l as h,m as _}from"./chunk-MPFAG2C2.mjs";import{A as b,H as D,J as P,o as L,q as y,r as g}from"./chunk-TRKRPXGR.mjs";import{d as R,g as O,i as C}from"./chunk-DSOPEYAG.mjs";var v="rule",q=t=>encodeURIComponent(y(t)),T=(t,o)=>o.split(":")[0]===q(t);async function B({sql:t,config:o}){let e=await S.read(t,v);for(let n of e.names)o.lifecycle?.some(i=>!i.dryRun&&T(i,n))||await e.remove(n)}async function et({sql:t},o){if((await S.read(t,v)).names.some(e=>T(o,e)))throw new b({code:"rule-table-gone",table:y(o)})}async function K(t,o){let e=await t(`SELECT partition_ident AS \
    ident, path FROM sys.shards WHERE schema_name = ? AND table_name = ? AND id = 0
         AND "primary" AND routing_state IN ('STARTED', 'RELOCATING') ORDER BY 1`,o);return new Map(e.flatMap(n=>n.path?[[n.ident,n.path.split("/").at(-2)]]:[]))}function V(t,o){let[,e,n,i,l]=o.split(":"),{afterHours:s,archive:m}=g(t);return e===encodeURIComponent(t.column)&&s>=Number(n)&&(m||i==="drop")?l:void 0}async function nt({sql:t,config:o},e,n,i){let l=await S.read(t,v),s=l.names.filter(a=>T(e,
    a)),m=o.backup&&g(e),r=q(e);if(m){let a=await K(t,n.path),u=n.aged.filter(({wanted:c})=>c.drop).map(({ident:c})=>a.get(c)),f=s.map(c=>V(e,c)).find(c=>[...a.values()].includes(c));if(!f&&!(i&&n.closed===0&&u.every(c=>i.has(c))))return s.length===0&&await l.add(r),!1;let p=f&&!u.includes(f)?f:a.get(n.newest??"")??f;r=[r,encodeURIComponent(e.column),m.afterHours,m.archive?"archive":"drop",p].join(":")}
    await l.add(r);for(let a of s)a!==r&&await l.remove(a);return!0}var H="cdk8s_archiving",A=`"routing.allocation.exclude.${H}"`,j=`FROM information_schema.table_partitions WHERE '${H}' = ANY(object_keys(settings['routing']['allocation']['exclude']))`,U="cloud.crate.io/lifecycle-blocks",W=C(R.partitionUnknown,R.relationUnknown,R.schemaUnknown);async function z(t){let{value:o}=await P(t,U);if(o){for(let e of Object.values(o))for(let n of e.partitions)await t.sql(`\
    ALTER TABLE ${h(e)} SET (${A} = '')`,n).catch(W);await D(t,U,null)}}async function J(t){return await z(t),(await t.sql(`SELECT DISTINCT table_schema || '.' || table_name AS name ${j} ORDER BY 1`)).map(({name:e})=>e).filter(e=>!x(e))}async function ut(t,o,e){for(let{values:n}of e.filter(({blocked:i})=>!i))await t(`ALTER TABLE ${h(o)} SET ("blocks.write" = true, ${A} = '')`,n)}async function Q(t,o,e=[]){
    let[n,i]=[o.split("."),"table_schema = ? AND table_name = ?"],[l]=await t(`SELECT partitioned_by AS columns FROM information_schema.tables WHERE ${i}`,n),s=l?.columns;if(!s)return;let r=(await t(`SELECT partition_ident AS ident, ${_(s)} AS "values" ${j} AND ${i} ORDER BY 1`,n)).filter(({ident:a})=>!e.some(u=>u.ident===a));for(let{values:a}of r)await t(`ALTER TABLE ${h({path:n,columns:s})} RESET ("\
    blocks.write", ${A})`,a).catch(W);r.length>0&&L.info(`Lifted the write block of ${r.length} partition(s) of ${o}.`)}async function dt(t){await B(t),await N(t);let o=(t.config.lifecycle??[]).filter(n=>g(n)?.archive).map(y),e=(await J(t)).filter(n=>!o.includes(n));e.length!==0&&await $(t,"lifecycle",async()=>{for(let n of e)await Q(t.sql,n)})}var F=new WeakMap;async function bt(t,o,e,{partly:n=!1}={}){let{sql:i,clock:l,config:s}=t;if(!s.backup)return;let m=await E(i),r=m.tables.filter(d=>e.some(w=>w.join(".")===k(d))),{contents:a,lacking:u}=await M(i,m,r);if(u.length>0&&!(n&&a))throw new b({code:"tables-unreadable",tables:u});if(!a)return;if(u.length===0&&!r.some(d=>m.filled.includes(k(d)))){await i(`REFRESH TABLE ${r.map(({schema:w,name:G})=>O(
    w,G)).join(", ")}`);let{filled:d}=await E(i);if(!r.some(w=>d.includes(k(w))))return}let f=o.toLowerCase().replace(/[^\w-]/g,"_").slice(0,100),p=F.get(l)??new Map,c=p.get(f)??new I;F.set(l,p.set(f,c));let{name:Y}=await c.take(t,s.backup.store,{kind:"safety",label:f,underLease:d=>d(),contents:()=>Promise.resolve({...a,lacks:u.length>0?"tables":void 0}),adopts:d=>d===f});return p.delete(f),Y}export{B as a,et as b,K as c,nt as d,J as e,ut as f,Q as g,dt as h,bt as i};
  chunk-ZVY2DRCV.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as x}from"./chunk-FFIEQOWO.mjs";import{f as E,h as y,j as b,k as R}from"./chunk-MPFAG2C2.mjs";import{A as g,y as p}from"./chunk-TRKRPXGR.mjs";import{g as S}from"./chunk-DSOPEYAG.mjs";var I="routing.allocation.exclude._name",L=e=>/^data-(.+)-\d*$/.exec(e)?.[1],_=e=>Object.keys(e??{}).filter(n=>e[n]!==""),T=({filters:e})=>e?.exclude?._name??"";function O(e,n,s){let t=e[n];if(t===void 0)return n.startsWith("_")||!e._id?void 0:!1;let o=s.split(",").map(r=>r.trim().replace(/[^\w*]/g,"\\$&").replaceAll("*",".*"));return RegExp(`^(${o.join("|")})$`).test(t)}function v(e,n){let[s,t,o]=[
    e?.require,e?.include,e?.exclude].map(r=>_(r).map(c=>O(n,c,r[c])));return s.length>0?!s.includes(!1):t.length>0?t.some(r=>r!==!1):o.length>0&&!o.includes(!0)}async function M(e,n){let s=await e("SELECT id, name, attributes FROM sys.nodes ORDER BY name");return n.map(t=>{let o=s.find(r=>r.name===t);return{node_name:L(t),...o?.attributes,_name:t,_id:o?.attributes?o.id:void 0}})}async function $(e){let n=new Map;
    for(let s of["tables","table_partitions"]){let t=await e(`SELECT table_schema AS "schema", table_name AS name, settings['routing']['allocation'] AS filters FROM information_schema.${s}
           WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`);for(let o of t){let r=`${o.schema}.${o.name}`;n.has(r)||n.set(r,[]),n.get(r).push(o)}}return n}async function A(e,n,s){let t=new Set(["",...n,...s]),o=await M(e,n),r=[];for(let[c,i]of await $(e)){let d=i.some(f=>T(f).split(",").some(l=>!t.has(l)));if(i.map(({filters:f})=>d||!f?f:{...f,exclude:null}).
    some(f=>o.some(l=>v(f,l)))&&r.push(c),d)continue;let m=i.some(({filters:f})=>_(f?.exclude).some(l=>l!=="_name"))?n.toSorted().join():"";i.some(f=>T(f)!==m)&&await e(`ALTER TABLE ${S(i[0].schema,i[0].name)} SET ("${I}" = ?)`,[m])}return r}var w='"cluster.routing.allocation.exclude._name"',h=({nodePrefix:e,replicas:n})=>Array.from({length:n},(s,t)=>e+t),F=e=>e.flatMap(n=>h(n).slice(n.replicas-n.drain));async function P(e,n){if(n.length===0){await e(`RESET GLOBAL ${w}`);return}await e(`SET GLOBAL PERSISTENT ${w} = ?`,[n.join()]),(await y(e)).join()!==n.join()&&await e(`SET GLOBAL TRANSIENT ${w} = ?`,[n.join()])}async function j({config:e,
    kube:n},s,t){if(t.includes(s))return!0;let o=e.groups.find(({nodePrefix:i})=>i===s.replace(/\d+$/,""));if(!o)return!1;let{spec:r,status:c}=await n.get("StatefulSet",o.statefulSet);return Math.max(r.replicas,c.replicas)>o.replicas}async function G(e,n,s){let{sql:t,config:o}=e,r=await R.read(t,"drain");if(n.length===0&&r.names.length===0)return{stopping:[],pinned:[]};let c=o.groups.flatMap(h),i=[],d=[];
    for(let l of r.names.filter(N=>!n.includes(N)))(!c.includes(l)&&await j(e,l,s)?i:d).push(l);let a=await y(t),u=n.filter(l=>!a.includes(l));for(let l of u)await r.add(l);let m=[...a.filter(l=>!d.includes(l)),...u];m.join()!==a.join()&&await P(t,m);let f=await A(t,[...n,...i],d);for(let l of d)await r.remove(l);return{stopping:i,pinned:f}}function k(e,n){let s=e.flatMap(({decisions:t})=>t??[]).flatMap(
    ({node_name:t,explanations:o})=>n(t)?o??[]:[]).map(t=>t.replace(/ \[\[.*/,""));return[...new Set(s)].slice(0,3).join("; ")}async function B(e,n,s,t){let o=await e(`SELECT table_schema || '.' || table_name AS "table", current_state, decisions, explanation FROM sys.allocations WHERE node_id = ANY(?) LIMIT 200`,[n]),r=({explanation:a})=>!!a?.startsWith("cannot move shard"),c=o.filter(a=>a.current_state===
    "STARTED"&&(r(a)||t.includes(a.table)));if(o.length===0||c.length<o.length)return;let i=a=>[...new Set(a.map(u=>u.table))].sort();if(!o.every(r))return{code:"drain-overridden",nodes:s,tables:i(o.filter(a=>!r(a)))};let d=k(o,a=>!s.includes(a));return{code:"drain-stuck",nodes:s,tables:i(o),detail:d}}async function C({sql:e,config:n},s,t,o){let r=t.filter(u=>s.includes(u.name)).map(u=>u.id),[{shards:c,
    unassigned:i}={shards:0,unassigned:0}]=await e("SELECT count(*) FILTER (WHERE node_id = ANY(?)) AS shards, count(*) FILTER (WHERE current_state IN ('UNASSIGNED', 'INITIALIZING')) AS unassigned FROM sys.allocations",[r]),d=n.groups.filter(u=>u.data).flatMap(h).filter(u=>!t.some(m=>m.name===u));if(c===0&&(i===0||d.length===0)){if(o.length>0)throw new g({code:"drain-overridden",nodes:s,tables:o});return}
    if(d.length>0)throw new p({code:"drain-needs-nodes",nodes:d});if(await x(e))throw new p({code:"drain-paused",nodes:s});let a=(await b(e)).recovering?void 0:await B(e,r,s,o);throw a?new g(a):new p({code:"drain-moving",nodes:s,shards:c})}async function Z(e){let n=F(e.config.groups),s=await E(e.sql),{stopping:t,pinned:o}=await G(e,n,s.map(r=>r.name));if(n.length>0&&await C(e,n,s,o),t.length>0)throw new p(
    {code:"nodes-stopping",nodes:t});return n.length>0?[{code:"drained",nodes:n}]:[]}export{I as a,L as b,_ as c,F as d,k as e,Z as f};
  tasks.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as I,b as T}from"./chunk-N3J7K35F.mjs";import{a as y}from"./chunk-XESXDRBC.mjs";import{B as b,I as A,K as N,a as k,e as P,f as O,g as C,k as x,l as _,o as m,p as f,x as $,y as p}from"./chunk-TRKRPXGR.mjs";import"./chunk-DSOPEYAG.mjs";import{setTimeout as J}from"node:timers/promises";import{readFileSync as E}from"node:fs";var R="/var/run/secrets/kubernetes.io/serviceaccount",M="cdk8s-cratedb-tasks",L={ConfigMap:"api/v1/namespaces/*/configmaps",Secret:"api/v1/namespaces/*/secrets",PersistentVolumeClaim:"api/v1/namespaces/*/persistentvolumeclaims",Pod:"api/v1/namespaces/*/pods",StatefulSet:"apis/apps/v1/namespaces/*/statefulsets"},j=429,K=(n,e)=>new $({code:"api-refused",status:n,detail:JSON.parse(e).message},b),h=class{secretsSeen=new Set;url(e,s,t){
    let{KUBERNETES_SERVICE_HOST:r="",KUBERNETES_SERVICE_PORT:i}=process.env,o=L[e].replace("*",t??E(`${R}/namespace`,"utf8"));return new URL(`https://${r.includes(":")?`[${r}]`:r}:${i}/${o}/${s}`)}credentials(){return{ca:E(`${R}/ca.crt`),headers:{authorization:`Bearer ${E(`${R}/token`,"utf8")}`}}}get(e,s,t){return this.call("GET",e,s,void 0,t)}async patch(e,s,t,r){await this.call("PATCH",e,s,JSON.stringify(
    t),r)}async evict(e,s){let t={apiVersion:"policy/v1",kind:"Eviction",metadata:{name:e},deleteOptions:{preconditions:{uid:s}}},{status:r,body:i}=await this.send("POST","Pod",`${e}/eviction`,JSON.stringify(t));if(r===j)return!1;if(r<300||r===404||r===409)return!0;throw K(r,i)}async secret({name:e,key:s}){let t=Buffer.from((await this.get("Secret",e)).data?.[s]??"","base64").toString();if(t==="")throw new p(
    {code:"secret-missing",name:e,key:s});return this.secretsSeen.add(t.trim()),t}redacted(e){return[...this.secretsSeen].filter(s=>s.length>3).reduce((s,t)=>s.replaceAll(t,"[secret]"),e)}send(e,s,t,r,i){let{ca:o,headers:a}=this.credentials(),u=e==="POST"?"application/json":"application/merge-patch+json";return y(this.url(s,e==="PATCH"?`${t}?fieldManager=${M}`:t,i),{method:e,ca:o,headers:{...a,"conten\
    t-type":u},timeout:15e3},r)}async call(e,s,t,r,i){let{status:o,body:a}=await this.send(e,s,t,r,i);if(o===404)throw new p(s==="Secret"?{code:"secret-missing",name:t}:{code:"object-missing",kind:s,name:t});if(o<300)return JSON.parse(a);throw K(o,a)}};import{lookup as F}from"node:dns/promises";function H(n,e){let s={token:Buffer.from(e.trim()).toString("latin1"),"content-type":"application/json"};return async(t,r)=>{let i={method:"POST",headers:{...s,[P]:r},agent:!1};return(await y(n,{...i,timeout:(r+1)*1e3},t)).body}}function V(n){m.error(`This pod started without the code for exec, so it makes way for another: ${f(n)}`),process.exit(1)}async function U({config:{sql:n},kube:e}){if(n.via===
    "exec"){let{postThroughExec:r}=await import("./pod-exec-JLN5Q4XH.mjs").catch(V);return n.pods.map(i=>(o,a)=>r(e,i,n.url,o,a))}let s=await e.secret(n.token);return(await F(n.host.replace(/\.?$/,"."),{all:!0}).catch(r=>{throw new p({code:"dns-failed",host:n.host,detail:f(r)})})).map(({address:r,family:i})=>H(new URL(`http://${i===6?`[${r}]`:r}:${k.control}/exec`),s))}var B=12e4,W=3e5,D=6e5;async function v(n,e){let{kube:s,clock:t}=n,r=t.now(),i=async()=>JSON.parse((await s.get("ConfigMap",e.configMap)).data?.[O]??""),o={steps:new T(t),revision:"",since:r},a=e.revision,u;for(;;await t.sleep(t.now()-r<D?I:1e4)){let d=await i().catch(S=>m.warn(`Cannot read the configuration: ${f(S)}`));if(!d||a&&a!==d.revision&&t.now()-r<B)continue;a=void 0,o.revision!==d.revision&&
    (o={steps:new T(t),revision:d.revision,since:t.now()}),t.now()-o.since>W&&(o.steps.forgetEnded(),o.since=t.now());let{steps:l}=o,g={...n,config:d};await l.repeat(e.name,async()=>{if(await e.pass(g,l),(await i()).revision!==d.revision)throw new p({code:"config-changed"})});let c=N(g,l.result,l.reports),w=`${c.result}${c.message&&` - ${c.message.replaceAll(`
    `,"; ")}`}`;if((l.ended||w!==u)&&(m[c.result==="failed"?"error":"info"](w),await(e.name==="schedule"?e.publish?.(g,c):A(g,e.name,c))?.catch(S=>m.warn(`Cannot record the result: ${f(S)}`))),l.ended)return c;u=w}}async function ge(n,e,s){if(!e||!Object.hasOwn(x,n)||n==="schedule"&&!s)throw new Error(`Usage: crate-control [${_.join("|")} CONFIGMAP [REVISION or SCHEDULE]]`);let t={kube:new h,clock:{now:Date.now,sleep:J},routes:U},r=(o,a)=>v(t,{name:o,pass:a,configMap:e,revision:s});return(await{converge:async()=>r("converge",(await import("./converge-ALK6E7FF.mjs")).converge),backup:async()=>r("backup",(await import("./backup-FD2G6DCB.mjs")).
    backupTask()),lifecycle:async()=>r("lifecycle",(await import("./lifecycle-D35OFGG5.mjs")).lifecycleTask()),rollout:async()=>r("rollout",(await import("./rollout-GZZNNCF6.mjs")).rolloutTask()),schedule:()=>import("./schedule-AYCRZI7E.mjs").then(({scheduleTask:o,jobOf:a})=>v(t,o(e,s,a(process.env)))),drill:()=>import("./drill-J4YRAX6C.mjs").then(({drillOn:o,podNode:a})=>o(a(),t,e))}[n]()).
    result==="done"?0:C}export{ge as runTask};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-runtime-events.backup
  namespace: data
data:
  backup-FD2G6DCB.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a,b,c}from"./chunk-EO6ML3JO.mjs";import"./chunk-FFIEQOWO.mjs";import"./chunk-RL7VDJLH.mjs";import"./chunk-EAUAL37W.mjs";import"./chunk-MPFAG2C2.mjs";import"./chunk-TRKRPXGR.mjs";import"./chunk-DSOPEYAG.mjs";export{a as Backup,c as backupTask,b as kindOfJob};
  chunk-EAUAL37W.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{J as a}from"./chunk-TRKRPXGR.mjs";var o={last:"cloud.crate.io/last-drill",passed:"cloud.crate.io/last-good-drill"},r={failed:"CRATE_DRILL_FAILED",passedAt:"CRATE_DRILL_PASSED_AT",seconds:"CRATE_DRILL_SECONDS"},l="cdk8s_drill",c="/run/drill",p={settings:"settings",ended:"ended"};function d({result:t,started:e,at:n}){return t!=="done"?t==="failed"?{[r.failed]:"true"}:{}:{[r.failed]:null,[r.passedAt]:String(Math.floor(Date.parse(n)/1e3)),[r.seconds]:String(Math.round((Date.parse(n)-Date.parse(e))/1e3))}}function u({kube:t,config:e},n){let s=JSON.stringify(n),i={[o.last]:s,...n.result==="done"&&{[o.passed]:s}};return t.patch("ConfigMap",e.stateConfigMap,{metadata:{annotations:i},
    data:d(n)})}async function L(t){if(!t.config.drill)return;let{value:e}=await a(t,o.last);return e?.result==="waiting"&&t.clock.now()<Date.parse(e.deadline)?e.snapshot:void 0}export{o as a,l as b,c,p as d,u as e,L as f};
  chunk-EO6ML3JO.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as C,d as $}from"./chunk-FFIEQOWO.mjs";import{C as U,D as q,a as x,j as E,l as N}from"./chunk-RL7VDJLH.mjs";import{f as z}from"./chunk-EAUAL37W.mjs";import{N as _,O as I,S as m,T as b,U as W,aa as G,ba as H,j as A,ja as J,na as M,u as D,x as L}from"./chunk-MPFAG2C2.mjs";import{F as T,H as O,J as P,K as B,d as u,o as y,y as c,z as l}from"./chunk-TRKRPXGR.mjs";import{
    d as S,g as h,i as v,j as R}from"./chunk-DSOPEYAG.mjs";import{randomBytes as K}from"node:crypto";async function F(n,{store:t,keep:o},a){let{sql:e,clock:s,clusterId:i}=n,r=await J(n);if(r)throw new c({code:"restore-running",snapshot:r});if(await H(n,`DROP SNAPSHOT ${h(a)}`))throw new c({code:"snapshots-busy"});let k=(await G(n,t,[a])).filter(({cluster:p})=>p===L(i)),V=[await M(n),await z(n)];for(let{name:p}of $(k,o,s.now()).filter(f=>!V.includes(f.name)))await e(`DROP SNAPSHOT ${h(a,p)}`).catch(
    v(S.snapshotUnknown)).catch(f=>{throw R(f)?new c({code:"snapshots-busy"}):f}),y.info(`Deleted the snapshot ${p}.`);let g=k.filter(_).map(({name:p})=>p);return g.length>0?[{code:"snapshots-unreadable",snapshots:g}]:[]}var Q=3e5;async function X(n){if(await U(n)!=="blank")return;let{value:t}=await P(n,u.converge),o=t?.steps?.find(({step:e,result:s})=>(e==="store"||e==="restore")&&s==="failed"),a={code:n.config.restore&&o?.step!=="store"?"restore-first":"store-first"};throw o&&t?.revision===n.config.revision?new l(a):new c(a)}var w=class{nonce;kind;taking=new N;redSince;before;snapshot;constructor(t,o="manual"){[
    this.nonce,this.kind]=[t,o]}async take(t,o){if(!this.snapshot){await X(t);let r=await this.taking.take(t,o,{kind:this.kind,label:this.nonce,underLease:d=>x(t,"backup",d),contents:()=>this.contents(t),adopts:()=>!0});r.lacks!=="tables"&&await this.record(t,r),this.snapshot=r}let{name:a,lacks:e}=this.snapshot;if(e!=="tables")return[{code:"snapshot-taken",snapshot:a}];let s=this.before?void 0:await m(
    t.sql),i=this.before?.lacking??b(s,s.tables);throw new l({code:"backup-incomplete",snapshot:a,tables:i})}async contents({sql:t,clock:o,config:a}){await E(t);let e=await m(t);if(e.red.size>0&&(await C(t)||(await A(t)).recovering)&&o.now()-(this.redSince??=o.now())<Q)throw new c({code:"primaries-awaited",tables:[...e.red.keys()]});if(b(e,e.tables).length===0){this.before={...e,lacking:[]};let d=e.blobTables.
    length>0&&!a.backup?.skipBlobTables;return{clause:"ALL",args:[],lacks:d?"blobs":void 0}}let{contents:i,lacking:r}=await W(t,e,e.tables);if(!i)throw new l({code:"tables-unreadable",tables:r});return this.before={...e,lacking:r},{...i,lacks:"tables"}}async record(t,o){let a=I(o).sort().slice(0,T),{filled:e}=await m(t.sql),s=[{code:"snapshot-taken",snapshot:o.name}],i={...B(t,"done",[{step:"snapshot",
    result:"done",reasons:s}]),message:o.name,tables:a,filled:this.before?.filled.filter(r=>a.includes(r)&&e.includes(r))};await O(t,u.goodBackup,i)}},Y=n=>n===void 0||/^crate-backup-.+-\d{8}$/.test(n)?"auto":"manual";function Rt(n=K(2).toString("hex"),t=Y(process.env[D])){let o=new w(n,t);return async(a,e)=>{let s=a.config.backup;if(!s)throw new l({code:"backups-removed"});let i=await q(a);await e.run(
    "snapshot",()=>o.take(i,s.store));let{snapshot:r}=o;r&&(r.lacks==="blobs"&&await e.run("blobs",async()=>{throw new l({code:"blob-tables-skipped",tables:(await m(i.sql)).blobTables})}),await e.run("retention",()=>F(i,s,r.repository)))}}export{w as a,Y as b,Rt as c};
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-file-events
  namespace: data
data:
  cluster.yaml: |
    metadata:
      name: events
    spec:
      backups:
        aws:
          accessKeyId:
            secretKeyRef:
              key: id
              name: events-s3
          bucket: events-backups
          region: eu-west-1
          secretAccessKey:
            secretKeyRef:
              key: key
              name: events-s3
      cluster:
        allowedCIDRs:
          - "203.0.113.0/24"
        exposure: traefik
        externalDNS: events.example.com
        service:
          annotations:
            external-dns.kubernetes.io/target: traefik.example.com
        ssl:
          certManager:
            issuerRef:
              kind: ClusterIssuer
              name: letsencrypt
        version: "6.4.3"
      nodes:
        data:
          - name: hot
            replicas: 4
            resources:
              disk:
                size: "512Gi"
                storageClass: gp3
              limits:
                cpu: "4"
                memory: "16Gi"
          - name: cold
            replicas: 2
            resources:
              disk:
                size: "2Ti"
                storageClass: st1
              limits:
                cpu: "2"
                memory: "8Gi"
        master:
          replicas: 3
      platform: aws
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
              name: app-db
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-events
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
              app.kubernetes.io/name: events
      ports:
        - port: 4300
          protocol: TCP
    - from:
        - podSelector: {}
      ports:
        - port: 5050
          protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: events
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-events
  namespace: data
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: events
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-discovery-events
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
    app.kubernetes.io/name: events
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-control-events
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
    app.kubernetes.io/name: events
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-events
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
    app.kubernetes.io/name: events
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: cratedb-allow-events
  namespace: data
spec:
  ipAllowList:
    sourceRange:
      - 203.0.113.0/24
---
apiVersion: traefik.io/v1alpha1
kind: IngressRouteTCP
metadata:
  annotations:
    external-dns.alpha.kubernetes.io/hostname: events.example.com
    external-dns.alpha.kubernetes.io/target: traefik.example.com
    external-dns.kubernetes.io/hostname: events.example.com
    external-dns.kubernetes.io/target: traefik.example.com
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-http-events
  namespace: data
spec:
  entryPoints:
    - web-4200
  routes:
    - match: HostSNI(`events.example.com`)
      middlewares:
        - name: cratedb-allow-events
      services:
        - name: crate-events
          port: 4200
  tls:
    passthrough: true
---
apiVersion: traefik.io/v1alpha1
kind: IngressRouteTCP
metadata:
  annotations:
    external-dns.alpha.kubernetes.io/hostname: events.example.com
    external-dns.alpha.kubernetes.io/target: traefik.example.com
    external-dns.kubernetes.io/hostname: events.example.com
    external-dns.kubernetes.io/target: traefik.example.com
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-pg-events
  namespace: data
spec:
  entryPoints:
    - postgres
  routes:
    - match: HostSNI(`events.example.com`)
      middlewares:
        - name: cratedb-allow-events
      services:
        - name: crate-events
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-converge-events-cc7ec78390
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
        app.kubernetes.io/name: events
        app.kubernetes.io/part-of: cratedb
    spec:
      containers:
        - args:
            - converge
            - crate-tasks-events
            - b0a19fc690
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
      serviceAccountName: crate-tasks-events
      volumes:
        - name: runtime
          projected:
            sources:
              - configMap:
                  name: crate-runtime-events
              - configMap:
                  name: crate-runtime-events.converge
              - configMap:
                  name: crate-runtime-events.shared
              - configMap:
                  name: crate-runtime-events.exec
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-converge-events
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: events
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
            app.kubernetes.io/name: events
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - converge
                - crate-tasks-events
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
          serviceAccountName: crate-tasks-events
          volumes:
            - name: runtime
              projected:
                sources:
                  - configMap:
                      name: crate-runtime-events
                  - configMap:
                      name: crate-runtime-events.converge
                  - configMap:
                      name: crate-runtime-events.shared
                  - configMap:
                      name: crate-runtime-events.exec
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
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/prune: events
  name: crate-backup-events
  namespace: data
spec:
  concurrencyPolicy: Replace
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app.kubernetes.io/component: task
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: events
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
            app.kubernetes.io/name: events
            app.kubernetes.io/part-of: cratedb
        spec:
          containers:
            - args:
                - backup
                - crate-tasks-events
              command:
                - node
                - --max-semi-space-size=1
                - --max-old-space-size=64
                - /opt/crate-control/crate-control.js
              env:
                - name: JOB_NAME
                  valueFrom:
                    fieldRef:
                      apiVersion: v1
                      fieldPath: metadata.labels['job-name']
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
          serviceAccountName: crate-tasks-events
          volumes:
            - name: runtime
              projected:
                sources:
                  - configMap:
                      name: crate-runtime-events
                  - configMap:
                      name: crate-runtime-events.backup
                  - configMap:
                      name: crate-runtime-events.shared
                  - configMap:
                      name: crate-runtime-events.exec
                      optional: true
  schedule: 0 2 * * *
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/master-eligible: "true"
    cloud.crate.io/replicas: "3"
    cloud.crate.io/template-hash: 9938a0528d
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "false"
    cloud.crate.io/node-name: master
    cloud.crate.io/prune: events
  name: crate-master-events
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: events
      cloud.crate.io/node-name: master
  serviceName: cratedb
  template:
    metadata:
      annotations:
        cloud.crate.io/crate-yml: |
          auth.host_based.config.0.address: "127.0.0.1"
          auth.host_based.config.0.method: "trust"
          auth.host_based.config.0.protocol: "http"
          auth.host_based.config.0.user: "crate"
          auth.host_based.config.98.method: "jwt"
          auth.host_based.config.98.protocol: "http"
          auth.host_based.config.98.ssl: "on"
          auth.host_based.config.99.method: "password"
          auth.host_based.config.99.ssl: "on"
          auth.host_based.enabled: "true"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "events"
          discovery.seed_hosts: "crate-discovery-events.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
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
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: events
        app.kubernetes.io/part-of: cratedb
        cloud.crate.io/node-data: "false"
        cloud.crate.io/node-name: master
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: events
                topologyKey: kubernetes.io/hostname
              weight: 100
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
              value: 1024m
            - name: CRATE_JAVA_OPTS
              value: -Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError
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
                  name: crate-state-events
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-events
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-events
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-events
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
            - mountPath: /var/lib/crate/ssl
              name: keystore
              readOnly: true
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
                  name: crate-control-events
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: https://127.0.0.1:4200/_sql
            - name: METRICS_PORT
              value: "7071"
            - name: NODE_PREFIX
              value: master-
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
              app.kubernetes.io/name: events
              cloud.crate.io/node-data: "false"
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
            name: crate-topology-events
          name: crate-topology
        - configMap:
            name: crate-state-events
            optional: true
          name: crate-state
        - configMap:
            name: crate-runtime-events
          name: runtime
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-events
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
            secretName: crate-tls-events
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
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
            storage: 8Gi
        volumeMode: Filesystem
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/master-eligible: "false"
    cloud.crate.io/replicas: "4"
    cloud.crate.io/template-hash: 090ce0e654
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: hot
    cloud.crate.io/prune: events
  name: crate-data-hot-events
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 4
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: events
      cloud.crate.io/node-name: hot
  serviceName: cratedb
  template:
    metadata:
      annotations:
        cloud.crate.io/crate-yml: |
          auth.host_based.config.0.address: "127.0.0.1"
          auth.host_based.config.0.method: "trust"
          auth.host_based.config.0.protocol: "http"
          auth.host_based.config.0.user: "crate"
          auth.host_based.config.98.method: "jwt"
          auth.host_based.config.98.protocol: "http"
          auth.host_based.config.98.ssl: "on"
          auth.host_based.config.99.method: "password"
          auth.host_based.config.99.ssl: "on"
          auth.host_based.enabled: "true"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "events"
          discovery.seed_hosts: "crate-discovery-events.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
          http.port: "4200"
          monitor.fs.health.refresh_interval: "1s"
          network.host: "0.0.0.0"
          network.publish_host: "${POD_IP}"
          node.attr.node_name: "hot"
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
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: events
        app.kubernetes.io/part-of: cratedb
        cloud.crate.io/node-data: "true"
        cloud.crate.io/node-name: hot
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: events
                topologyKey: kubernetes.io/hostname
              weight: 100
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
            - name: CRATE_HEAP_SIZE
              value: 8192m
            - name: CRATE_JAVA_OPTS
              value: -Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError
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
                  name: crate-state-events
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-events
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-events
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-events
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
              cpu: "4"
              memory: 16Gi
            requests:
              cpu: "4"
              memory: 16Gi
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
            - --max-semi-space-size=1
            - --max-old-space-size=48
            - /opt/crate-control/crate-control.js
          env:
            - name: BOOTSTRAP_TOKEN
              valueFrom:
                secretKeyRef:
                  key: token
                  name: crate-control-events
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: https://127.0.0.1:4200/_sql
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
              app.kubernetes.io/name: events
              cloud.crate.io/node-data: "true"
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
            name: crate-topology-events
          name: crate-topology
        - configMap:
            name: crate-state-events
            optional: true
          name: crate-state
        - configMap:
            name: crate-runtime-events
          name: runtime
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-events
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
            secretName: crate-tls-events
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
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
            storage: 512Gi
        storageClassName: gp3
        volumeMode: Filesystem
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    cloud.crate.io/master-eligible: "false"
    cloud.crate.io/replicas: "2"
    cloud.crate.io/template-hash: 9e3cf44093
    kustomize.toolkit.fluxcd.io/substitute: disabled
  labels:
    app.kubernetes.io/component: cratedb
    app.kubernetes.io/managed-by: cdk8s-cratedb
    app.kubernetes.io/name: events
    app.kubernetes.io/part-of: cratedb
    cloud.crate.io/node-data: "true"
    cloud.crate.io/node-name: cold
    cloud.crate.io/prune: events
  name: crate-data-cold-events
  namespace: data
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: cratedb
      app.kubernetes.io/name: events
      cloud.crate.io/node-name: cold
  serviceName: cratedb
  template:
    metadata:
      annotations:
        cloud.crate.io/crate-yml: |
          auth.host_based.config.0.address: "127.0.0.1"
          auth.host_based.config.0.method: "trust"
          auth.host_based.config.0.protocol: "http"
          auth.host_based.config.0.user: "crate"
          auth.host_based.config.98.method: "jwt"
          auth.host_based.config.98.protocol: "http"
          auth.host_based.config.98.ssl: "on"
          auth.host_based.config.99.method: "password"
          auth.host_based.config.99.ssl: "on"
          auth.host_based.enabled: "true"
          blobs.path: "/data/data0/blobs"
          cluster.initial_master_nodes: "${CRATE_INITIAL_MASTERS:}"
          cluster.name: "events"
          discovery.seed_hosts: "crate-discovery-events.data.svc.cluster.local"
          gateway.expected_data_nodes: "${CRATE_DATA_NODES}"
          gateway.recover_after_data_nodes: "${CRATE_DATA_MAJORITY}"
          http.port: "4200"
          monitor.fs.health.refresh_interval: "1s"
          network.host: "0.0.0.0"
          network.publish_host: "${POD_IP}"
          node.attr.node_name: "cold"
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
          transport.port: "4300"
          udc.enabled: "false"
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        kubectl.kubernetes.io/default-container: crate
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: events
        app.kubernetes.io/part-of: cratedb
        cloud.crate.io/node-data: "true"
        cloud.crate.io/node-name: cold
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - podAffinityTerm:
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/component: cratedb
                    app.kubernetes.io/name: events
                topologyKey: kubernetes.io/hostname
              weight: 100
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
            - name: CRATE_HEAP_SIZE
              value: 4096m
            - name: CRATE_JAVA_OPTS
              value: -Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError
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
                  name: crate-state-events
                  optional: true
            - name: CRATE_CLUSTER_ID
              valueFrom:
                configMapKeyRef:
                  key: CRATE_CLUSTER_ID
                  name: crate-state-events
                  optional: true
            - name: CRATE_APPROVED_LINE
              valueFrom:
                configMapKeyRef:
                  key: CRATE_APPROVED_LINE
                  name: crate-state-events
                  optional: true
          envFrom:
            - configMapRef:
                name: crate-topology-events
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
              cpu: "2"
              memory: 8Gi
            requests:
              cpu: "2"
              memory: 8Gi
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
            - --max-semi-space-size=1
            - --max-old-space-size=48
            - /opt/crate-control/crate-control.js
          env:
            - name: BOOTSTRAP_TOKEN
              valueFrom:
                secretKeyRef:
                  key: token
                  name: crate-control-events
            - name: BOOTSTRAP_TOKEN_FILE
              value: /etc/crate/token/token
            - name: CRATE_HTTP_URL
              value: https://127.0.0.1:4200/_sql
            - name: METRICS_PORT
              value: "7071"
            - name: NODE_PREFIX
              value: data-cold-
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
              app.kubernetes.io/name: events
              cloud.crate.io/node-data: "true"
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
            name: crate-topology-events
          name: crate-topology
        - configMap:
            name: crate-state-events
            optional: true
          name: crate-state
        - configMap:
            name: crate-runtime-events
          name: runtime
        - emptyDir: {}
          name: crate-run
        - name: crate-token
          secret:
            items:
              - key: token
                path: token
            optional: true
            secretName: crate-control-events
        - name: keystore
          secret:
            items:
              - key: keystore.p12
                path: keystore
            secretName: crate-tls-events
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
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
            storage: 2Ti
        storageClassName: st1
        volumeMode: Filesystem
