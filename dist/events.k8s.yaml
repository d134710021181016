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
    "use strict";var Kt=Object.create;var Re=Object.defineProperty;var Wt=Object.getOwnPropertyDescriptor;var Yt=Object.getOwnPropertyNames;var Jt=Object.getPrototypeOf,Vt=Object.prototype.hasOwnProperty;var zt=(e,t,r,n)=>{if(t&&typeof t=="object"||typeof t=="function")for(let s of Yt(t))!Vt.call(e,s)&&s!==r&&Re(e,s,{get:()=>t[s],enumerable:!(n=Wt(t,s))||n.enumerable});return e};var Xt=(e,t,r)=>(r=e!=null?Kt(Jt(e)):{},zt(t||!e||!e.__esModule?Re(r,"default",{value:e,enumerable:!0}):r,e));var It=require("node:http"),$t=require("node:timers/promises");var H={relationUnknown:4041,schemaUnknown:4045,repositoryUnknown:4047,snapshotUnknown:4048,relationExists:4093,partitionExists:4094,repositoryExists:4095,roleExists:4099},U=class extends Error{code;constructor(t,r){super(r),this.code=t}};function xe(e){return async(t,r=[],n)=>{let s=await e(JSON.stringify(n?{as:n,report:{stmt:t,args:r}}:{stmt:t,args:r})),{cols:i,rows:o=[],error:c,detail:d}=s.startsWith(
    "{")?JSON.parse(s):{detail:s.slice(0,200)};if(c)throw new U(c.code,c.message);if(!i)throw new Error(d||"CrateDB gave no answer");return o.map(u=>Object.fromEntries(i.map((a,f)=>[a,u[f]])))}}var ne=(...e)=>e.map(t=>`"${t.replaceAll('"','""')}"`).join("."),Zt=(e,...t)=>e instanceof U&&t.includes(e.code);function G(...e){return t=>{if(Zt(t,...e))return[];throw t}}async function Te(e){let[t]=await e("SELECT id, master_node FROM sys.cluster");return t?.master_node?t.id:void 0}async function $(e){return(await e("SELECT description FROM sys.cluster_health").catch(G(H.relationUnknown))).some(r=>r.description.includes("state not recovered"))}var k=e=>e("SELECT id, name FROM sys.nodes");async function _e(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FROM sys.cluster");return(t?.names??"").split(",").map(r=>r.trim()).filter(Boolean)}var Qt=/can allocate the shard|temporarily throttled|still being retrieved/;async function j(e){let t=await e("SELECT DISTINCT current_state, explanation FROM sys.allocations WHERE current_state IN \
    ('INITIALIZING', 'UNASSIGNED')");return{recovering:t.some(r=>r.current_state==="INITIALIZING"||Qt.test(r.explanation??"")),delayed:t.some(r=>r.explanation?.includes("is still waiting"))}}var Ae={DEBUG:0,INFO:1,WARN:2,WARNING:2,ERROR:3,CRITICAL:3},er=Ae[process.env.LOG_LEVEL?.toUpperCase()??""]??1;function K(e){return Ae[e]<er?()=>{}:t=>{process.stdout.write(`${new Date().toISOString()} ${e} ${t}
    `)}}var g={debug:K("DEBUG"),info:K("INFO"),warn:K("WARNING"),error:K("ERROR")},w=e=>e instanceof Error?e.message:String(e);var N=class e{sql;prefix;names;constructor(t,r,n){this.sql=t,this.prefix=r,this.names=n}static async read(t,r){let n=`cdk8s:${r}:`,s=await t("SELECT name FROM sys.roles WHERE name LIKE ?",[`${n}%`]);return new e(t,n,s.map(i=>i.name.slice(n.length)))}async add(t){this.names.includes(t)||await this.sql(`CREATE ROLE ${ne(this.prefix+t)}`).catch(G(H.roleExists))}async remove(t){await this.sql(`DROP RO\
    LE IF EXISTS ${ne(this.prefix+t)}`)}};var Oe='"cluster.routing.allocation.enable"',oe="primaries",tr=6e4,rr=({node:e,since:t,until:r})=>`${e}:${t}:${r}`;function se(e){let[t="",r,n]=e.split(":");return{node:t,since:Number(r),until:Number(n)}}var Ne=async e=>(await N.read(e,"away")).names.map(se);async function Ce(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['enable'] AS enable FROM sys.cluster");return t?.enable.toLowerCase()}async function Le(e,t,r){let n=await N.read(e,"away"),s=await Ce(e);if(s!=="all"&&!(s===oe&&n.names.length>0))return;let i=Date.now();await n.add(rr({node:t,since:i,until:i+r*1e3})),await e(`SET GLOBAL TRANSIENT ${Oe} = '${oe}'`),g.info(`The\
     shards of ${t} will not be rebuilt for ${r} s, so that it can return to them.`)}async function W(e,t){let r=await N.read(e,"away");if(r.names.length===0)return;let n=(await k(e)).map(({name:o})=>o),s=({node:o,since:c,until:d})=>o===t||!(Date.now()<d)||n.includes(o)&&Date.now()-c>tr,i=r.names.filter(o=>s(se(o)));if(i.length!==0){await Ce(e)===oe&&await e(`RESET GLOBAL ${Oe}`);for(let o of i)await r.
    remove(o);g.info(`Replicas are placed again after the absence of ${i.map(o=>se(o).node).join(", ")}.`)}}var Y={http:4200,transport:4300,postgres:5432,control:5050,metrics:7071},Ie="/run/crate",$e="recovered",ke="/etc/crate/topology",ie={dataNodes:"CRATE_DATA_NODES",dataMajority:"CRATE_DATA_MAJORITY",initialMasters:"CRATE_INITIAL_MASTERS"},ae={pause:"CRATE_STOP_PAUSE",rebuildDelay:"CRATE_REBUILD_DELAY"};var Pe="timeout-seconds";var De={backup:"cdk8s_backup_",history:"cdk8s_history_",restore:"cdk8s_restore_"};var qe=require("node:http");var Me=require("node:http"),ve=require("node:stream/consumers");function ce(e,t){let r=e.protocol==="https:"?require("node:https").request(e,t):(0,Me.request)(e,t);return r.on("timeout",()=>r.destroy(new Error(`no answer within ${t.timeout/1e3} s`)))}function le(e,t,r){return new Promise((n,s)=>{ce(e,t).on("response",i=>{(0,ve.text)(i).then(o=>n({status:i.statusCode??0,body:o}),s)}).on("error",s).
    end(r)})}var J=class{url;options;pool;constructor(t){let r=Number(t.HTTP_TIMEOUT||30)*1e3;if(!(r>0))throw new Error(`HTTP_TIMEOUT is "${t.HTTP_TIMEOUT}". Set it to a number of seconds.`);this.url=new URL(t.CRATE_HTTP_URL||`http://127.0.0.1:${Y.http}/_sql`);let n=this.url.protocol==="https:"?require("node:https").Agent:qe.Agent;this.pool=new n({keepAlive:!0,maxFreeSockets:64}),this.options={method:"POST",headers:{
    "content-type":"application/json"},auth:t.CRATE_USERNAME?`${t.CRATE_USERNAME}:${t.CRATE_PASSWORD??""}`:void 0,rejectUnauthorized:t.VERIFY_SSL?.toLowerCase()==="true",agent:this.pool,timeout:r}}post(t,r=this.options.timeout){return ce(this.url,{...this.options,timeout:r,agent:t==="shared"&&this.pool})}sql(t){return xe(async r=>(await le(this.url,{...this.options,timeout:t},r)).body)}async isServing(t){
    return(await le(new URL("/",this.url),{...this.options,method:"GET",timeout:t})).status===200}};function C(e){return nr.test(e)}var nr=/^-?[0-9]+$/;function P(e){return or.test(e)}var or=/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;function Be(e,t){if(C(e))return Number.isSafeInteger(Number.parseInt(e,10));let r=Number.parseFloat(e);if(Number.isInteger(r)&&!Number.isSafeInteger(r))return!1;let n=String(r);if(e===n)return!0;let s=Fe(e),i=Fe(n);return!!(s===i||t?.approx===!0&&i.length>=14&&
    s.startsWith(i.substring(0,14)))}var O=(function(e){return e.underflow="underflow",e.overflow="overflow",e.truncate_integer="truncate_integer",e.truncate_float="truncate_float",e})({});function de(e){if(Be(e,{approx:!1}))return;if(C(e))return O.truncate_integer;let t=Number.parseFloat(e);return Number.isFinite(t)?t===0?O.underflow:O.truncate_float:O.overflow}function Fe(e){let{start:t,end:r}=sr(e),n=e.substring(t,r),s=n.indexOf(".");return s===-1?n:n.substring(0,s)+n.substring(s+1)}function sr(e){let t=0;for(e[0]==="-"&&t++;e[t]==="0"||e[t]===".";)t++;let r=e.lastIndexOf("e");for(r===-1&&(r=e.lastIndexOf("E")),r===-1&&(r=e.length);(e[r-1]==="0"||e[r-1]===".")&&r>t;)r--;return{start:t,end:r}}var Ue=Symbol.for("lossless-json.LosslessNumber"),D=class{value;isLosslessNumber=!0;get[Ue](){return!0}constructor(t){if(!P(t))throw new Error(`Invalid number (value: "${t}")`);this.value=t}valueOf(){let t=de(this.value);if(t===void 0||t===O.truncate_float)return Number.parseFloat(this.value);if(C(this.value))return BigInt(this.value);throw new Error(`Cannot safely convert to number: the value '${this.
    value}' would ${t} and become ${Number.parseFloat(this.value)}`)}toString(){return this.value}};function M(e){return e!==null&&typeof e=="object"&&e[Ue]===!0}function ue(e){return new D(e)}function He(e,t){return fe({"":e},"",e,t)}function fe(e,t,r,n){return Array.isArray(r)?n.call(e,t,cr(r,n)):r&&typeof r=="object"&&!M(r)?n.call(e,t,ar(r,n)):n.call(e,t,r)}function ar(e,t){for(let r of Object.keys(e)){let n=fe(e,r,e[r],t);n!==void 0?e[r]=n:delete e[r]}return e}function cr(e,t){for(let r=0;r<e.length;r++){let n=fe(e,String(r),e[r],t);n===void 0?delete e[r]:e[r]=n}return e}function ge(e,t,r){let n=typeof r=="function"?{parseNumber:r}:r,s=n?.parseNumber??ue,i=n?.onDuplicateKey??vt,o=0,c=a();return v(c),F(),t?He(c,t):c;function d(){if(e.charCodeAt(o)===mr){o++,m();let l={},y=!0;for(;o<e.length&&e.charCodeAt(o)!==Ke;){y?y=!1:(b(),m());let _=o,A=p();if(A===void 0){Mt();return}m(),R();let B=a();if(B===void 0){Ht();return}if(Object.prototype.hasOwnProperty.call(l,A)&&!me(
    B,l[A])){let we=i({key:A,position:_+1,oldValue:l[A],newValue:B});we!==void 0&&Ge(l,A,we)}else Ge(l,A,B)}return e.charCodeAt(o)!==Ke&&qt(),o++,l}}function u(){if(e.charCodeAt(o)===gr){o++,m();let l=[],y=!0;for(;o<e.length&&e.charCodeAt(o)!==We;){y?y=!1:b();let _=a();q(_),l.push(_)}return e.charCodeAt(o)!==We&&Ft(),o++,l}}function a(){m();let l=p()??E()??d()??u()??f("true",!0)??f("false",!1)??f("nul\
    l",null);return m(),l}function f(l,y){if(e.slice(o,o+l.length)===l)return o+=l.length,y}function m(){for(;lr(e.charCodeAt(o));)o++}function p(){if(e.charCodeAt(o)===pe){o++;let l="";for(;o<e.length&&e.charCodeAt(o)!==pe;){if(e.charCodeAt(o)===pr){let y=e[o+1],_=fr[y];_!==void 0?(l+=_,o++):y==="u"?V(e.charCodeAt(o+2))&&V(e.charCodeAt(o+3))&&V(e.charCodeAt(o+4))&&V(e.charCodeAt(o+5))?(l+=String.fromCharCode(
    Number.parseInt(e.slice(o+2,o+6),16)),o+=5):Gt(o):Ut(o)}else ur(e.charCodeAt(o))?l+=e[o]:Bt(e[o]);o++}return Dt(),o++,l}}function E(){let l=o;if(e.charCodeAt(o)===Ye&&(o++,re(l)),e.charCodeAt(o)===ye)o++;else if(dr(e.charCodeAt(o)))for(o++;z(e.charCodeAt(o));)o++;else return;if(e.charCodeAt(o)===xr)for(o++,re(l);z(e.charCodeAt(o));)o++;if(e.charCodeAt(o)===Nr||e.charCodeAt(o)===Or)for(o++,(e.charCodeAt(
    o)===Ye||e.charCodeAt(o)===br)&&o++,re(l);z(e.charCodeAt(o));)o++;if(o>l)return s(e.slice(l,o))}function b(){if(e.charCodeAt(o)!==Rr)throw new SyntaxError(`Comma ',' expected after value ${x()}`);o++}function R(){if(e.charCodeAt(o)!==Tr)throw new SyntaxError(`Colon ':' expected after property name ${x()}`);o++}function v(l){if(l===void 0)throw new SyntaxError(`JSON value expected ${x()}`)}function q(l){
    if(l===void 0)throw new SyntaxError(`Array item expected ${x()}`)}function F(){if(o<e.length)throw new SyntaxError(`Expected end of input ${x()}`)}function re(l){if(!z(e.charCodeAt(o))){let y=e.slice(l,o);throw new SyntaxError(`Invalid number '${y}', expecting a digit ${x()}`)}}function Dt(){if(e.charCodeAt(o)!==pe)throw new SyntaxError(`End of string '"' expected ${x()}`)}function Mt(){throw new SyntaxError(
    `Quoted object key expected ${x()}`)}function vt({key:l,position:y}){throw new SyntaxError(`Duplicate key '${l}' encountered at position ${y}`)}function qt(){throw new SyntaxError(`Quoted object key or end of object '}' expected ${x()}`)}function Ft(){throw new SyntaxError(`Array item or end of array ']' expected ${x()}`)}function Bt(l){throw new SyntaxError(`Invalid character '${l}' ${I()}`)}function Ut(l){
    let y=e.slice(l,l+2);throw new SyntaxError(`Invalid escape character '${y}' ${I()}`)}function Ht(){throw new SyntaxError(`Object value expected after ':' ${I()}`)}function Gt(l){let y=e.slice(l,l+6);throw new SyntaxError(`Invalid unicode character '${y}' ${I()}`)}function I(){return`at position ${o}`}function jt(){return o<e.length?`but got '${e[o]}'`:"but reached end of input"}function x(){return`${jt()}\
     ${I()}`}}function Ge(e,t,r){t==="__proto__"?Object.defineProperty(e,t,{value:r,writable:!0,enumerable:!0,configurable:!0}):e[t]=r}function lr(e){return e===yr||e===hr||e===Er||e===Sr}function V(e){return e>=ye&&e<=he||e>=_r&&e<=Cr||e>=Ar&&e<=Lr}function z(e){return e>=ye&&e<=he}function dr(e){return e>=wr&&e<=he}function ur(e){return e>=32&&e<=1114111}function me(e,t){return e===t?!0:Array.isArray(
    e)&&Array.isArray(t)?e.length===t.length&&e.every((r,n)=>me(r,t[n])):je(e)&&je(t)?[...new Set([...Object.keys(e),...Object.keys(t)])].every(n=>me(e[n],t[n])):!1}function je(e){return typeof e=="object"&&e!==null}var fr={'"':'"',"\\":"\\","/":"/",b:"\b",f:"\f",n:`
    `,r:"\r",t:"	"},pr=92,mr=123,Ke=125,gr=91,We=93,yr=32,hr=10,Er=9,Sr=13,pe=34,br=43,Ye=45,ye=48,wr=49,he=57,Rr=44,xr=46,Tr=58,_r=65,Ar=97,Or=69,Nr=101,Cr=70,Lr=102;function Ee(e,t,r,n){let s=Ir(r),i=typeof t=="function"?t.call({"":e},"",e):e;return o(i,"");function o(a,f){if(Array.isArray(n)){let m=n.find(p=>p.test(a));if(m){let p=m.stringify(a);if(typeof p!="string"||!P(p))throw new Error(`Invalid JSON number: output of a number stringifier must be a string containing a JSON number (output: ${p})`);return p}}if(typeof a=="boolean"||typeof a=="number"||typeof a==
    "string"||a===null||a instanceof Date||a instanceof Boolean||a instanceof Number||a instanceof String)return JSON.stringify(a);if(M(a)||typeof a=="bigint")return a.toString();if(Array.isArray(a))return c(a,f);if(a&&typeof a=="object")return d(a,f)}function c(a,f){if(a.length===0)return"[]";let m=s?f+s:void 0,p=s?`[
    `:"[";for(let E=0;E<a.length;E++){let b=typeof t=="function"?t.call(a,String(E),a[E]):a[E];if(s&&(p+=m),typeof b<"u"&&typeof b!="function"){let R=o(b,m);p+=R===void 0?"null":R}else p+="null";E<a.length-1&&(p+=s?`,
    `:",")}return p+=s?`
    ${f}]`:"]",p}function d(a,f){if(typeof a.toJSON=="function")return o(a.toJSON(),f);let m=Array.isArray(t)?[...new Set(t.map(String))]:Object.keys(a);if(m.length===0)return"{}";let p=s?f+s:void 0,E=!0,b=s?`{
    `:"{";for(let R of m){let v=typeof t=="function"?t.call(a,R,a[R]):a[R];if(u(R,v)){let q=o(v,p);if(q===void 0)continue;E?E=!1:b+=s?`,
    `:",";let F=JSON.stringify(R);b+=s?`${p+F}: `:`${F}:`,b+=q}}return b+=s?`
    ${f}}`:"}",b}function u(a,f){return typeof f<"u"&&typeof f!="function"&&typeof f!="symbol"}}var Je=10;function Ir(e){if(typeof e=="number"){let t=Math.min(Math.trunc(e),Je);return t>=1?" ".repeat(t):void 0}if(typeof e=="string"&&e!=="")return e.slice(0,Je)}var X,Z=class{size=0;start="";large;add(t){let r=this.size;this.size+=t.length,this.size<=65536?this.start+=t:this.size<=4194304&&(this.large||([this.large,X]=[X??Buffer.allocUnsafeSlow(4194304),void 0],this.large.write(this.start,"latin1")),this.large.write(t,r,"latin1"))}bytes(){return this.large?.subarray(0,this.size)??Buffer.from(this.start,"latin1")}release(){[X,this.large]=[this.large??X,void 0]}},
    [Ve,$r,kr,Pr,Dr,Mr]=Buffer.from('"\\[]{}'),ze=256;function Xe(e){if(e.length<=65536)return e.toString("latin1");let[t,r]=["",0];for(let n=0;n<e.length;n++){let[s,i]=[n,e[n]];if(i===Ve)for(n++;n<e.length&&e[n]!==Ve;n++)e[n]===$r&&n++;if((i===Pr||i===Mr)&&r--,r<=1&&i>32){let o=e.toString("latin1",s,Math.min(n+1,s+ze));t+=n-s<ze?o:`${o.split("\\")[0]}\u2026"`}if((i===kr||i===Dr)&&r++,t.length>65536)return e.
    toString("latin1")}return t}function S(e,t,r){let n=JSON.stringify(r);e.writeHead(t,{"content-type":"application/json","content-length":Buffer.byteLength(n)}).end(n)}var vr=6e4;function Qe(e){let{as:t,report:r}=e;return[t?.user,t?.password,t?.stmt,r?.stmt].every(s=>typeof s=="string"&&s!=="")&&Array.isArray(r?.args)}function qr(e,{user:t,password:r,stmt:n}){return new Promise(s=>{let i="",o=e.post("own",0),c=()=>s(i.slice(0,4e3));o.setHeader("authorization",`Basic ${Buffer.from(`${t}:${r}`).toString("base64")}`),o.on("error",c).on("response",d=>{d.setEncoding(
    "latin1").on("error",c).on("close",c),d.on("data",u=>(i+=u).length>4e3&&o.destroy())}),o.end(JSON.stringify({stmt:n}))})}async function et(e,{as:t,report:r},n){try{let s=Buffer.from(await qr(e,t),"latin1").toString("base64"),i=await e.sql(vr)(r.stmt,[...r.args,s]);S(n,200,{cols:Object.keys(i[0]??{}),rows:i.map(o=>Object.values(o))})}catch(s){S(n,503,{detail:w(s)})}}var Fr=/^\s*(select|insert|update|delete|values|with)\b/i;function Br(e){let{stmt:t,args:r,...n}=JSON.parse(Xe(e))??{};if(t===void 0&&n.as){let i=JSON.parse(e.toString());return Qe(i)?i:"as needs a user, a password and a stmt, and report a stmt and args"}if(typeof t!="string"||t.trim()==="")return"Missing stmt";if(r!=null&&!Array.isArray(r))return"args must be a list";if(r!==null&&Object.keys(n).length===
    0)return{stmt:t,body:e};let s=ge(e.toString(),null,{onDuplicateKey:({newValue:i})=>i});return{stmt:t,body:Ee({stmt:s.stmt,args:s.args??void 0})}}function Ur(e,t){e.setEncoding("latin1"),e.on("data",r=>t.write(r,"latin1")||e.pause()),t.on("drain",()=>e.resume()),e.on("end",()=>t.end()).on("error",()=>t.destroy())}function Hr({headers:e}){let t=Number(e[Pe]);return t>0?Math.min(t,3600)*1e3:void 0}function Gr(e,t,r,n){
    let s=e.post(Fr.test(t)?"shared":"own",Hr(n.req));return s.on("response",i=>{let{"content-type":o="application/json","content-length":c}=i.headers;g.debug(`exec: status ${i.statusCode}`),n.writeHead(i.statusCode??502,c?{"content-type":o,"content-length":c}:{"content-type":o}),Ur(i,n)}),s.on("error",i=>{if(n.headersSent||n.destroyed)return void n.destroy();g.warn(`exec: CrateDB is not reachable: ${i.
    message}`),S(n,503,{detail:`connection_failed: ${i.message}`,error_type:"connection_error"})}),n.on("close",()=>n.writableFinished||s.destroy()),s.end(r)}function rt(e,t,r){let n=new Z;t.on("data",s=>{n.add(s),n.size>4194304&&!r.headersSent&&(n.release(),S(r,413,{detail:"The body is larger than 4 MiB"}))}),t.on("end",()=>{if(n.size>4194304)return;let s;try{s=Br(n.bytes())}catch{s="The body is not \
    JSON"}typeof s=="string"?(n.release(),S(r,400,{detail:s})):"as"in s?(n.release(),et(e,s,r)):Gr(e,s.stmt,s.body,r).on("finish",()=>n.release())})}var gt=require("node:timers/promises");var nt="/etc/crate/state",ot="CRATE_HELD",Se=["converge","backup","rollout","lifecycle","schedule"],st=(e,t)=>`CRATE_${e}_${t}`.toUpperCase();var T=require("node:fs");var Q={failed:"CRATE_DRILL_FAILED",passedAt:"CRATE_DRILL_PASSED_AT",seconds:"CRATE_DRILL_SECONDS"};var it=require("node:crypto"),jr=e=>(0,it.createHash)("sha256").update(JSON.stringify(e)).digest("hex").slice(0,12),at=e=>jr(e);var ct="CRATE_ROLLOUT_PROGRESS";var h=(e,t,r,n={})=>({name:e,help:t,samples:[[n,r]]}),L=(e,t,r,n,s)=>({name:e,help:t,samples:n.map((i,o)=>[{[r]:i.toLowerCase()},s(i,o)??0])});async function lt(e,t){let[r]=await e("SELECT version['number'] AS version, heap, fs['disks'] AS disks, connections, thread_pools AS pools FROM sys.nodes WHERE name = ?",[t]);if(!r)throw new Error(`sys.nodes has no ${t}`);let{version:n,heap:s,disks:i,connections:o,
    pools:c}=r,d=(u,a,f)=>L(u,a,"disk",Object.keys(i),(m,p)=>i[p]?.[f]);return[h("node_info","The name and release of the node.",1,{name:t,version:n}),h("heap_used_bytes","JVM heap in use.",s.used),h("heap_max_bytes","JVM heap size.",s.max),d("disk_size_bytes","Size of a data disk.","size"),d("disk_available_bytes","Free space on a data disk.","available"),L("connections","Open client connections.","p\
    rotocol",["http","psql"],u=>o[u]?.open),L("rejected_tasks_total","Tasks that a full thread pool turned away.","pool",["search","write"],u=>c.find(a=>a.name===u)?.rejected)]}var Kr=["SELECT","INSERT","UPDATE","DELETE","COPY","DDL","MANAGEMENT","UNDEFINED"];async function dt(e,t){let r=await e(`SELECT classification['type'] AS type, sum(total_count) AS total, sum(failed_count) AS failed,
           sum(sum_of_durations) / 1000.0 AS seconds FROM sys.jobs_metrics WHERE node['name'] = ? GROUP BY 1`,[t]),n=[...new Set([...Kr,...r.map(i=>i.type)])],s=(i,o,c)=>L(i,o,"type",n,d=>r.find(u=>u.type===d)?.[c]);return[s("queries_total","Statements that this node handled.","total"),s("failed_queries_total","Those of them that failed.","failed"),s("query_seconds_total","Time that they took.","secon\
    ds")]}var Wr=3;async function ut(e){let[t]=await e("SELECT count(name) AS count FROM sys.nodes"),r=h("cluster_nodes","Nodes in the cluster.",t?.count),n=o=>h("cluster_health","1 is green, 2 yellow and 3 red.",o);if(await $(e))return[r,n(Wr)];let[s]=await e("SELECT max(severity) AS severity FROM sys.health"),i=await e("SELECT current_state AS state, count(*) AS count FROM sys.allocations GROUP BY 1");
    return[r,n(s?.severity??1),L("cluster_shards","Copies of shards in the whole cluster.","state",["STARTED","INITIALIZING","RELOCATING","UNASSIGNED"],o=>i.find(c=>c.state===o)?.count)]}function ft(e){let t=(n,s)=>L(`task_${n}`,s,"task",Se,(i,o)=>Number((0,T.existsSync)(`${e}/${st(Se[o],n)}`)));if(!(0,T.existsSync)(e))return[];let r=`${e}/${ct}`;return[...(0,T.existsSync)(r)?[h("rollout_progress_time\
    stamp_seconds","When a supervised rollout last moved.",Number((0,T.readFileSync)(r,"utf8")))]:[],h("held","Whether the cluster is blank, and waits for a restore or for its store.",Number((0,T.existsSync)(`${e}/${ot}`))),t("failed","Whether a task has failed, and has not succeeded since."),t("waiting","Whether a run of it waits for something.")]}function pt(e){let[t,r]=[Q.passedAt,Q.seconds].map(s=>Yr(
    `${e}/${s}`)),n=(0,T.existsSync)(`${e}/${Q.failed}`);return!t&&!n?[]:[h("drill_failed","Whether a restore drill has failed, and none has passed since.",Number(n)),h("last_drill_timestamp_seconds","When the last drill that passed ended, or 0.",t??0),h("last_drill_age_seconds","How long ago that was.",t&&Date.now()/1e3-t),h("last_drill_duration_seconds","How long that drill took.",r)]}function Yr(e){
    try{return Number((0,T.readFileSync)(e,"utf8"))||0}catch{return}}async function mt(e,t){let r=`${De.backup}%`;if((await e("SELECT name FROM sys.repositories WHERE name LIKE ?",[r])).length===0)return 0;let[n]=await e("SELECT max(started) AS started FROM sys.snapshots WHERE repository LIKE ? AND name LIKE ANY(?) AND state = 'SUCCESS'",[r,["auto","manual"].map(s=>`${s}-${at(t)}-%`)]);return n?.started??
    0}var yt="text/plain; version=0.0.4; charset=utf-8",ht=4e3,Jr=12e4,Vr=3e5;function zr({name:e,help:t,samples:r}){let n=r.flatMap(([i,o])=>{let c=Object.entries(i).map(([d,u])=>`${d}=${JSON.stringify(u)}`);return typeof o=="number"?`cratedb_${e}${c.length>0?`{${c.join()}}`:""} ${o}
    `:[]});if(n.length===0)return"";let s=e.endsWith("_total")?"counter":"gauge";return`# HELP cratedb_${e} ${t}
    # TYPE cratedb_${e} ${s}
    ${n.join("")}`}async function Xr(e){let t=new AbortController,r=(0,gt.setTimeout)(ht,void 0,t).then(()=>Promise.reject(new Error("it took too long")));return Promise.race([e,r]).finally(()=>t.abort())}function Zr(e){let t;return async r=>{(!t||Date.now()-t.at>Vr)&&(t={at:Date.now(),started:mt(e,r)});let n=await t.started;return[h("last_snapshot_timestamp_seconds","When the last good backup began, \
    or 0.",n/1e3),h("last_snapshot_age_seconds","Its age.",n?(Date.now()-n)/1e3:void 0)]}}function Et(e,t,r=nt){let n=e(ht),s=Zr(e(Jr));async function i(){let[c]=await n("SELECT id, (SELECT name FROM sys.nodes WHERE id = (SELECT master_node FROM sys.cluster)) AS master FROM sys.cluster").catch(()=>[]),d=h("up","Whether the node answers SQL.",c?1:0);if(!c)return[d];let u=c.master===t,a=Object.entries({
    node:lt(n,t),queries:dt(n,t),...c.master&&{cluster:ut(n)},...u&&{snapshots:s(c.id)}}),f=await Promise.all(a.map(([m,p])=>Xr(p).catch(E=>g.debug(`metrics: ${m}: ${w(E)}`))));return[d,h("has_master","Whether the node has a master.",c.master?1:0),h("is_master","Whether it is the master.",u?1:0),{name:"collector_success",help:"Whether a group of metrics could be read.",samples:a.map(([m],p)=>[{collector:m},
    f[p]?1:0])},...f.flatMap(m=>m??[]),...ft(r),...pt(r)]}let o;return()=>o??=i().then(c=>c.map(zr).join("")).finally(()=>o=void 0)}var ee=require("node:fs");var St=4e3,Qr=1500;async function bt(e,t,r){let n="the cluster waits for its data nodes";if(!await e.isServing(St))return"the node has no master";if((0,ee.existsSync)(t))return await $(e.sql(Qr)).catch(()=>!1)?n:void 0;let s=e.sql(St);if(await $(s))return n;if(await W(s,r),(await j(s)).recovering)return"shards are recovering";(0,ee.writeFileSync)(t,"")}var te=require("node:fs"),Rt=require("node:timers/promises");var en=1e4,tn=500,rn=5e3;function xt(e){let t=r=>(0,te.readFileSync)(`${e}/${r}`,"utf8");return{dataNodes:Number(t(ie.dataNodes)),masters:t(ie.initialMasters).split(","),rebuildDelay:(0,te.existsSync)(`${e}/${ae.rebuildDelay}`)?Number(t(ae.rebuildDelay)):void 0}}var wt="current_state IN ('STARTED', 'RELOCATING')";async function Tt(e,t){let[r]=await e(`SELECT count(*) AS shards, count(*) FILTER (WH\
    ERE copies > 1 AND active = 1) AS "onlyCopies" FROM (
           SELECT count(*) AS copies, count(*) FILTER (WHERE ${wt}) AS active, count(*) FILTER (WHERE ${wt} AND node_id = ?) AS here
           FROM sys.allocations GROUP BY table_schema, table_name, partition_ident, shard_id
         ) AS shards WHERE here > 0`,[t]);return r}async function nn(e,t,{dataNodes:r,masters:n}){let s=await k(e),i=s.find(f=>f.name===t);if(!i)return;let o=s.filter(f=>n.includes(f.name)).length;if(n.length>=3&&n.includes(t)&&o<=2)return"it is needed for the quorum";let{shards:c,onlyCopies:d}=await Tt(e,i.id);if(c===0)return;let u=s.filter(f=>!f.name.startsWith("master-")).length,a=u<r;if(a&&u===1)return"\
    it is the last data node";if(d>0){let{recovering:f,delayed:m}=await j(e),p=(await Ne(e)).some(({since:E})=>Date.now()-E>rn);if(a||f||m||p)return`it has the only started copy of ${d} replicated shard(s)`}return(await _e(e)).includes(t)?`it is being drained, and has ${c} shard(s) left`:void 0}async function on(e,t,{dataNodes:r,rebuildDelay:n}){if(!n||r<2)return;let s=(await k(e)).find(i=>i.name===t);
    s&&(await Tt(e,s.id)).shards>0&&await Le(e,t,n)}async function _t(e,t,r,n){let s=Date.now(),i;for(;!n()&&Date.now()-s<en;await(0,Rt.setTimeout)(tn))try{if(!await Te(e))continue;let o=await nn(e,t,r());if(!o){await on(e,t,r()).catch(c=>g.warn(`Cannot pause the rebuilding of shards: ${w(c)}`));break}o!==i&&g.info(`Holding the stop of ${t}: ${o}.`),[i,s]=[o,Date.now()]}catch(o){if(o.code==="ECONNREFU\
    SED")break}g.info(`Letting ${t} stop.`)}var Ot=require("node:crypto"),Nt=require("node:fs"),sn=1e3;function At(e){try{return e?(0,Nt.readFileSync)(e,"utf8").trim():""}catch{return""}}function Ct(e){let t=Buffer.from(At(e.BOOTSTRAP_TOKEN_FILE)||(e.BOOTSTRAP_TOKEN??"").trim());if(t.length===0)throw new Error("The token is empty, which would let anyone in. Set BOOTSTRAP_TOKEN or BOOTSTRAP_TOKEN_FILE.");return setInterval(()=>{let r=At(e.BOOTSTRAP_TOKEN_FILE);
    r&&(t=Buffer.from(r))},sn).unref(),r=>{let n=Buffer.from(typeof r=="string"?r:"","latin1"),s=n.length===t.length;return(0,Ot.timingSafeEqual)(s?n:t,t)&&s}}var be={status:"ok"},kt=5e3,an=1e4;function cn(e,t,r){let n=Ct(e),s="starting",i=(d,u)=>n(d.headers.token)?rt(t,d,u):(g.warn(`exec: wrong or missing token from ${d.socket.remoteAddress}`),S(u,401,{detail:"Invalid or missing token"})),o=async(d,u)=>{let a=await bt(t,`${Ie}/${$e}`,r).catch(f=>`CrateDB does not answer: ${w(f)}`);a!==s&&g.info(a?`Not ready: ${a}.`:"Ready."),s=a,S(u,a?503:200,a?{detail:a}:
    be)},c=async(d,u)=>/^(::ffff:)?127\.0\.0\.1$/.test(d.socket.remoteAddress??"")?(await _t(t.sql(kt),r,()=>xt(ke),()=>u.destroyed),S(u,200,be)):S(u,403,{detail:"Only the pod itself may ask"});return new Map([["POST /exec",i],["GET /health",(d,u)=>S(u,200,be)],["GET /ready",o],["GET /stop-check",c]])}function ln(e,t){let r=Et(s=>e.sql(s),t),n=async(s,i)=>{let o=await r();i.writeHead(200,{"content-typ\
    e":yt}).end(o)};return new Map([["GET /metrics",n]])}function Lt(e,t,r){let n=(0,It.createServer)((s,i)=>{s.setEncoding("latin1").on("data",()=>{});let o=s.url?.split("?")[0],c=t.get(`${s.method} ${o}`);if(c)return void c(s,i);let d=t.has(`GET ${o}`)||t.has(`POST ${o}`);return S(i,d?405:404,{detail:d?"Method not allowed":"Not found"})});n.listen(e,()=>g.info(`${r} on port ${n.address().port}.`))}async function dn(e){
    for(;;)await(0,$t.setTimeout)(an),await W(e.sql(kt)).catch(t=>g.debug(`Cannot look for absent nodes: ${w(t)}`))}function Pt(e){let t=new J(e),r=`${e.NODE_PREFIX}${e.POD_NAME?.split("-").at(-1)}`;Lt(Number(e.CONTROL_PORT??Y.control),cn(e,t,r),"Listening"),e.POD_NAME&&dn(t),e.METRICS_PORT&&Lt(Number(e.METRICS_PORT),ln(t,r),"Serving metrics")}async function un([e,...t]){if(e===void 0)return Pt(process.env);let{runTask:r}=await import("./tasks.mjs");process.exit(await r(e,...t))}process.on("SIGTERM",()=>process.exit(process.argv.length>2?143:0));un(process.argv.slice(2)).catch(e=>{g.error(w(e)),e.code==="ERR_MODULE_NOT_FOUND"&&g.error("The code in this pod is incomplete, or from two releases. Apply all manifests of one render."),process.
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
  converge-45M2SSZJ.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{f as we}from"./chunk-4VR7HW5Y.mjs";import{b as Ne,c as We}from"./chunk-5AHFOXVA.mjs";import{b as He,c as Qe,d as ze,g as Ze,h as et,i as fe,j as tt,k as rt,l as ot,m as pe}from"./chunk-KWKRB3MW.mjs";import{h as Fe}from"./chunk-RIPFL2PT.mjs";import{A as Pt,B as Ot,D as vt,a as G,k as Je,m as at,n as M,o as st,p as gt,q as ut,r as wt,s as ht,t as yt,u as St,v as Et,w as U,
    x as W,y as I,z as Rt}from"./chunk-CEWVX6C5.mjs";import{Aa as J,B as $,Ba as lt,C as le,Ca as mt,D as De,E as N,Ea as ft,F as D,Fa as pt,G as q,H as me,Ha as dt,I as qe,J as Ue,Y as Be,Z as je,_ as Ge,b as Le,ba as Ve,ca as Ye,da as Ke,ea as Xe,ha as nt,j as P,ja as it,p as Me,q as Ie,qa as de,r as _e,ra as ge,v as V,va as ue,w as Y,wa as K,xa as X,ya as O,za as ct}from"./chunk-LUOTT2FZ.mjs";
    import{F as j,b as ie,c as ae,d as B,h as Te,i as se,j as ce,k as y,l as ke,r as be,s as T,t as k,u as S,v as Ce,w as Ae,x as xe,z as x}from"./chunk-ELMGDBQG.mjs";import{d as v,e as R,g as u,h as $e,i as b}from"./chunk-7O6H4K34.mjs";var rr=We*864e5,Tt=10;function kt(e){let t=e.filter(({age:o})=>(o??0)<rr).sort((o,n)=>(n.age??0)-(o.age??0)),r=new Map;for(let{place:o,snapshot:n,saved:i}of t)n&&r.set(n,{code:"statement-saved",place:o,snapshot:n,tables:i??[]});return[...Ze(t).slice(-Tt),...[...r.values()].slice(-Tt)]}async function or({sql:e},t){let r=await Qe(e);if(r.length===0)return pe(t,[]);if(t.baseline!==void 0)return{entry:tt(
    t.baseline)};throw new S({code:"baseline-needed",tables:r.slice(0,3).map(o=>o.join("."))})}async function bt(e,t){if(t.files.length===0)return[];let r=await et(e,{work:"migration",series:fe,statements:t.files.flatMap(({statements:n})=>n),next:n=>n.length>0?pe(t,n):or(e,t),unknown({place:n,ticket:i}){if(!rt(t,i))throw new Ce({code:"statement-unknown",place:n,id:i})}}).catch(async n=>{if(!(n instanceof
    T)||n instanceof k)throw n;let i=kt(await He(e.sql,fe));throw new AggregateError([n,...i.map(a=>new T(a,n.tries))])}),o=t.baseline!==void 0&&r.length>0?[{code:"baseline-spent"}]:[];return[{code:"migrated",version:ot(r)},...o,...kt(r)]}var nr=4e3,Q=e=>e(`SELECT routine_schema AS "schema", routine_name AS name, specific_name AS signature, data_type AS type,
         routine_body AS "language", routine_definition AS body FROM information_schema.routines
         WHERE routine_type = 'FUNCTION' ORDER BY 1, 3`),$t=e=>e.replaceAll("_array","[]"),_=({schema:e,name:t,signature:r})=>u(e,t)+$t(r.slice(t.length));async function z(e,t,r){let o=await Q(e);await r();let n=await Q(e);for(let i of o){let a=_(i),[c,l]=[o,n].map(w=>w.filter(m=>_(m)===a)),f=l.find(({body:w,type:m})=>w!==i.body||m!==i.type);if(l.length>0&&(!f||c.length>1))continue;l.length>1&&await e(
    `DROP FUNCTION ${a}`).catch(b(nr));let{type:s,language:p,body:g}=t||!f?i:f;await e(`CREATE OR REPLACE FUNCTION ${a} RETURNS ${$t(s)} LANGUAGE ${p} AS ?`,[g])}}function Ct(e,t){return t==="logger"?e.map(({name:r,level:o})=>[r.replace(/^(logger\.)?/,"logger."),o]):!e||typeof e!="object"||Array.isArray(e)?[[t,e]]:Object.entries(e).flatMap(([r,o])=>Ct(o,t?`${t}.${r}`:r))}async function At(e,t){let r=async()=>new Map(
    Ct((await e("SELECT settings FROM sys.cluster"))[0]?.settings,"")),o=await r();await t();let n=await r(),i=[...o].filter(([a,c])=>JSON.stringify(c)!==JSON.stringify(n.get(a)));i.length>0&&await e(`SET GLOBAL PERSISTENT ${i.map(([a])=>`${u(a)} = ?`).join(", ")}`,i.map(([,a])=>a))}var C="cdk8s_probe",ir=/^\s*RESTORE SNAPSHOT ((?:"(?:[^"]|"")*"|[^\s"])+)\s+(TABLE\s|[\w\s,]*)/;async function ar(e,t,r,o,n){let i=[],a=new Set;try{for(;;){let c=o.filter(({table:s})=>i.includes(s)),l=[["",C],...c.flatMap(({schema:s,table:p})=>[C,p].map(g=>[s,g]))];for(let s of l.map(([p,g])=>u(`${C}_${n}_${p}`,g)))a.has(s)||await e(`CREATE VIEW ${s} AS SELECT 1 AS x`).catch(b(v.relationExists)),a.
    add(s);let f=await e(`RESTORE SNAPSHOT ${t} ${r} WITH (ignore_unavailable = true, schema_rename_pattern = ?,
             schema_rename_replacement = ?, table_rename_pattern = ?, table_rename_replacement = '${C}')`,[`(?s)^(?:(${me(c.map(({schema:s})=>s))})|.*)$`,`${C}_${n}_$1`,`^(?:${me(o.map(({table:s})=>s).filter(s=>!i.includes(s)))})$`]).then(()=>{},s=>{let p=s instanceof R&&/Cannot restore relation `(.*?)` as `/s.exec(s.message)?.[1];if(!p)throw s;return De(p.replaceAll('"',""))});if(!f)return;if(i.includes(
    f.table)||o.some(s=>q(s,f)))throw new S({code:"restore-would-overwrite",table:$(f)});i.push(f.table)}}finally{for(let c of a)await e(`DROP VIEW IF EXISTS ${c}`)}}async function sr(e,t){let r=({type:n})=>n==="FOREIGN",o=new Map;for(let n of t.filter(r))o.set($(n),await D(e,n));return async()=>{for(let n of(await N(e)).filter(r)){let i=o.get($(n));i&&i===await D(e,n)||(await e(`DROP FOREIGN TABLE IF\
     EXISTS ${le(n)}`),i&&await e(i))}}}async function xt(e,t,r){if((await e("SELECT version['number'] AS version FROM sys.nodes")).every(({version:p})=>p&&Le(p,"6.3"))){await e(t,r);return}let[,n="",i=""]=ir.exec(t)??[],a=/\b(ALL|METADATA|VIEWS)\b/.test(i),c=await N(e),l=c.filter(({schema:p,type:g})=>!p.startsWith(C)&&(g==="BASE TABLE"||g==="VIEW"&&!a)),f=await sr(e,c),s=!1;try{let p=a?"VIEWS":`TABLE\
     ${C}.nothing`;l.length>0&&await ar(e,n,p,l,V([t,r])),await f();for(let g of a?await N(e):[])g.type==="VIEW"&&!g.schema.startsWith(C)&&!c.some(w=>q(w,g))&&await e(`DROP VIEW IF EXISTS ${le(g)}`);await e(t,r),s=/\b(ALL|METADATA)\b/.test(i)}finally{s||await f()}}var cr={table:"cdk8s_unused"},Lt=e=>`'${e.replaceAll("'","''")}'`;async function H(e,{repository:t,name:r},o,n){let i=typeof o=="string"?[]:o.map(it),a=typeof o=="string"?o:`TABLE ${i.map(([l])=>l).join(", ")}`,c=n?`schema_rename_replacement = ${Lt(n.schema??"$1")}, table_rename_replacement = ${Lt(n.table)}, `:"";await xt(e,`RESTORE SNAPSHOT ${u(t,r)} ${a} WITH (${c}wait_for_completion = false)`,i.
    flatMap(([,l])=>l))}function A(e,t,r,o=!0){let n=()=>H(e,t,r,cr),i=/ANALYZERS|METADATA/.test(r)?()=>At(e,n):n;return/UDFS|METADATA/.test(r)?z(e,!o,i):i()}var lr=e=>e.replace(/'[^']*'| AS \w+\(\d[\d, ]*\)/g,"").split(`
    `).flatMap(t=>(t.match(/(?<!\w)(("[^"]+"|\w+)\.)?("[^"]+"|[a-z_]\w*)(?=\()/g)??[]).filter(r=>r.includes(".")||t.includes(" CHECK"))).map(t=>t.replaceAll('"',"").replace(/^(pg_catalog|information_schema)\./,""));async function Nt(e,t,r,o){let n=({schema:f,name:s})=>[`${f}.${s}`,s],i=async()=>{let[f,s]=[await Q(e),[]],p=!1;for(let m of o)try{s.push(...lr(await D(e,m)))}catch(d){if(!(d instanceof R))
    throw d;p=!0}let g=[...new Set(s)].filter(m=>!f.flatMap(n).includes(m)),w=g.length>0?await e("SELECT DISTINCT proname AS name FROM pg_catalog.pg_proc WHERE proname = ANY(?) ORDER BY 1",[g]):[];return{has:f,calls:s,hidden:p,lacking:g.filter(m=>!w.some(({name:d})=>d===m))}},a=await i(),c=a;if(r&&(a.hidden||a.lacking.length>0)){await A(e,t,"UDFS",!1),c=await i();let f=a.has.map(_);for(let s of c.has)
    !f.includes(_(s))&&!n(s).some(p=>c.calls.includes(p))&&await e(`DROP FUNCTION IF EXISTS ${_(s)}`)}let l=c.lacking.filter(f=>f.includes("."));if(l.length>0)throw new S({code:"restore-functions-missing",functions:l})}var Z=({request:e,implied:t,own:r},{global:o},{blank:n})=>o&&e.type==="all"&&(!t||r===!0&&n===!0);async function he(e){for(let{name:t}of await e("SELECT name FROM sys.users WHERE NOT superuser ORDER BY 1"))await e(`DROP USER IF EXISTS ${u(t)}`).catch(r=>{if(!(r instanceof R))throw r;return e(`ALTER USER ${u(t)} SET (password = NULL, jwt = NULL)`)})}var mr={analyzers:"SELECT 1 FROM information_sche\
    ma.routines WHERE routine_type <> 'FUNCTION' AND routine_definition IS NOT NULL LIMIT 1",views:"SELECT 1 FROM information_schema.views WHERE table_schema NOT LIKE 'cdk8s_probe%' LIMIT 1"};async function Mt(e,{snapshot:t},r){return(await e(mr[r])).length>0?[{code:"restore-left-out",section:r}]:(await A(e,t,r.toUpperCase()),[])}async function It(e,t,r,o){let{request:n}=t,{snapshot:i,global:a,pieces:c}=r,
    l=o.prefix?{table:`${o.prefix}$1`}:void 0;if(Z(t,r,o))return await z(e,!1,async()=>{await H(e,i,"ALL",l),o.blank&&await he(e)}),[];let f=[];n.type==="all"&&!a?f.push({code:"restore-tables-only",snapshot:i.name}):n.type==="all"&&(await A(e,i,"UDFS",!1),f.push(...await Mt(e,r,"analyzers")));for(let s of["udfs","analyzers"])n.sections.includes(s)&&await A(e,i,s.toUpperCase());return gt(n)?await H(e,i,
    "TABLES",l):c.length>0&&await H(e,i,c,l),f}async function ye({sql:e},{request:t},r,o){t.type==="all"&&r.global||await Nt(e,r.snapshot,r.global,qe(r.pieces).map(n=>M(n,o)))}async function fr(e){let{sql:t,config:r}=e,o=await t(`SELECT DISTINCT owner FROM information_schema.views WHERE owner NOT IN (SELECT name FROM sys.users)
         AND owner NOT IN (SELECT name FROM sys.roles) ORDER BY 1`);for(let{owner:n}of o)n===Me?await ze(e):n!=="system"&&!r.principals.some(({name:i})=>i===n)&&(await t(`CREATE ROLE ${u(n)}`).catch(b(v.roleExists)),await t(`GRANT DQL TO ${u(n)}`))}async function _t(e,t,r,o){let{sql:n}=e,{type:i,sections:a}=t.request,c=Z(t,r,o);i==="metadata"&&await A(n,r.snapshot,"METADATA"),(c&&o.blank||a.includes("\
    users")||a.includes("privileges"))&&await A(n,r.snapshot,"USERMANAGEMENT"),a.includes("views")&&await A(n,r.snapshot,"VIEWS");let l=i==="all"&&r.global&&!c,f=l?await Mt(n,r,"views"):[];return(l||a.includes("views"))&&await fr(e),f}async function Ft(e,t,r,o){let{sql:n}=e,i=await mt(e)===o.snapshot,a=await ht(n),c=(await de(n)).filter(s=>!ge(s)),l=r.pieces.some(s=>a(s).includes("SNAPSHOT")||c.some(p=>q(p,s)));if(!i&&!l)return;let{made:f}=o;if((await n("SELECT name FROM sys.users WHERE NOT superuser LIMIT 1")).length>0){let s=U((await de(n)).filter(ge));f=f?.filter(p=>!s.includes(p)),await O(e,{...o,made:f}),Z(t,r,o)&&await he(
    n)}throw await O(e,{...o,made:f,phase:"started"}),new k({code:"restore-running",snapshot:o.snapshot})}var Se=async(e,t)=>await I(e)!=="free"||ft(e,t);async function Dt(e,t){let r=e.config.restore?.request;if(!r||await J(e,r))return!1;let o=X(e,r),n=await P.read(e.sql,K);if(n.names.includes(o))return!0;let i=await Se(e,o),{progress:a}=await ct(e,o);if(i&&!(a?.phase==="started"&&t.some(({code:s})=>s==="restore-incomplete")))return!1;i||await n.add(o);let c=await P.read(e.sql,"restored");for(let s of a?.
    earlier??[])await c.add(s);let l=e.kube.redacted(t.map(be).join(" ")).slice(0,600),f={id:o,snapshot:r.snapshot,at:0,earlier:[],...a,blank:i,phase:"failed",detail:l};return await O(e,f),await pr(e,f),!i}var pr=(e,t)=>W(e,t).catch(r=>y.warn(`The restore's tables are not cleared away yet: ${String(r)}`));var dr=6e4,gr=300,ee=new WeakMap,Ee=({id:e,at:t})=>`${e} ${t}`;async function Re(e,{store:t,request:r},o){let n=await Xe(e,t,"restore");return ut(e.sql,Ge(e,t),{...r,snapshot:o},n,Y(e.clusterId))}function ur({config:e},{request:t},{snapshot:r,global:o,pieces:n}){if(!o&&(t.type==="metadata"||t.sections.some(a=>a!=="tables")))throw new S({code:"restore-tables-only",snapshot:r.name});let i=(e.lifecycle??
    []).find(({table:a,steps:c})=>c.some(({drop:l})=>l)&&n.some(l=>$(l)===a.join(".")));if(i&&r.kind==="archive")throw new S({code:"restore-archive-ruled",table:i.table.join(".")})}var Pe=(e,t,r)=>G(e,"restore",async()=>{let{value:o}=await j(e,B.restore);if(JSON.stringify(o)!==JSON.stringify(t))throw new k({code:"restore-claimed"});return r()});async function wr(e,t,r,o,n){let{sql:i,clock:a}=e;n&&!(n.
    id===r&&n.phase==="claimed"&&!n.prefix)&&await W(e,n),await wt(e,o.pieces);let c=await Se(e,r),f=c&&(await i("SELECT name FROM sys.users WHERE NOT superuser LIMIT 1")).length===0&&(await Ue(i,o.pieces)).length===0,s={id:r,phase:"claimed",snapshot:o.snapshot.name,at:a.now(),earlier:[...new Set([...n?.earlier??[],...(await P.read(i,"restored")).names])],blank:c,prefix:f?void 0:await at(i)},p=f?{made:U(
    o.pieces),had:U(await N(i))}:{};await O(e,{...s,...p});let g=await It(e.sqlWithin(gr),t,o,s).catch(async w=>{throw(w instanceof R||w instanceof S)&&await O(e,{...s,phase:"failed"}),w});throw await O(e,{...s,...p,phase:"started",remarks:g}),ee.set(a,{key:Ee(s),plan:o,watch:new ue}),y.info(`Restoring the snapshot ${s.snapshot}.`),await ye(e,t,o,s.prefix),new k({code:"restore-running",snapshot:s.snapshot})}
    async function hr(e,t,r){let{sql:o,clock:n}=e,{id:i,prefix:a,snapshot:c}=r;ee.get(n)?.key!==Ee(r)&&ee.set(n,{key:Ee(r),plan:await Re(e,t,c),watch:new ue});let{plan:l,watch:f}=ee.get(n),s=async g=>{let w=new Set(l.pieces.map(h=>$(M(h,g)))),m=l.pieces.filter(({partition:h})=>h).map(h=>M(h,g)),d=h=>m.length>0?m.some(L=>nt(L,h)):w.has($(h));if(!(await f.look(o,d,n.now())).whole)throw new k({code:"rest\
    ore-running",snapshot:c})},p=async()=>{await ye(e,t,l,a),await st(o,l.pieces,l.partitions,d=>M(d,a)),a||await yt(o,l.pieces);let g=await Et(o,l,a),w=[...r.remarks??[],...t.request.type==="partitions"?[]:g],m={...r,phase:"placing",remarks:w,made:void 0,had:void 0};return await O(e,m),m};return r.phase==="started"&&await s(a),Pe(e,r,async()=>{let g=r.phase==="started"?await p():r;a&&(await St(e,l,a),
    await s());let w=[...g.remarks??[],...await _t(e,t,l,g)],m=await P.read(o,"restored");for(let d of[...g.earlier,i])await m.add(d);return await O(e,{...g,phase:"done"}),[{code:"restored",snapshot:c},...w]})}async function yr(e,t,r){let{value:o}=await j(e,B.restore);if(o?.id===r&&o.phase==="done")return;if(o?.id===r&&(o.phase==="started"||o.phase==="placing"))return hr(e,t,o);if(o?.id===r&&o.phase===
    "claimed"){if(e.clock.now()-o.at<dr)throw new k({code:"restore-claimed"});if(!o.prefix){let i=await Re(e,t,o.snapshot);await Pe(e,o,()=>Ft(e,t,i,o))}}let n=await Re(e,t,t.request.snapshot);return ur(e,t,n),Pe(e,o,()=>wr(e,t,r,n,o?.phase==="done"?void 0:o))}async function qt(e){let{sql:t,config:r}=e,{restore:o}=r,n=o&&X(e,o.request),i=await P.read(t,K);for(let s of i.names.filter(p=>p!==n))await i.
    remove(s);let a=o&&await J(e,o.request),c=o&&n&&!a&&!i.names.includes(n),l=a?[{code:"restore-spent",snapshot:o.request.snapshot}]:[],{value:f}=await j(e,B.restore);if(c?l=await yr(e,o,n):f&&f.phase!=="done"&&(f.prefix&&await W(e,f),f.id!==n&&await O(e,null)),await Be(t,"restore"),o&&!c&&!a)throw new S({code:"restore-closed",snapshot:o.request.snapshot,detail:f?.id===n?f?.detail??"":""});return l}async function Sr(e,t,r){let o=await P.read(e.sql,"noted"),n=V([e.clusterId,t,r]);if(!o.names.includes(n)){await G(e,"backup",()=>Je(e,t)),await o.add(n);for(let i of o.names)await o.remove(i)}}async function Ut(e){let{backup:t,restore:r}=e.config;if(t)try{let o=await je.of(e,t.store),n=i=>["backup","history"].some(a=>o.known.has(o.nameOf(a,i)));["",Ve,Ye(Y(e.clusterId))].some(n)||await Ke(e,o,"hi\
    story"),r&&[...o.known].some(i=>i.startsWith(Te.backup))&&await Sr(e,t.store,r.request)}catch(o){y.info(`The store is left to a later run: ${e.kube.redacted(ke(o))}`)}}import{randomBytes as Er}from"node:crypto";async function te({kube:e},{name:t,key:r},o){let{metadata:n,data:i}=await e.get("Secret",t);if(i?.[r]&&(o===void 0||n.annotations?.[se]===o))return;let a=Buffer.from(Er(24).toString("hex")).toString("base64");await e.patch("Secret",t,{metadata:{resourceVersion:n.resourceVersion,annotations:o&&{[se]:o}},data:{[r]:a}}),y.info(`${i?.[r]?"Rotated":"Filled"} the Secret ${t}.`)}async function Wt(e){let{sql:t,systemPassword:r}=e.config,o=new x;for(let n of[...t.via==="sidecar"?[t.token]:[],r])n.generated&&await o.run(()=>te(e,n));o.finish()}async function Ht({config:e,kube:t,clusterId:r}){let{data:o}=await t.get("ConfigMap",e.stateConfigMap);o?.[ae]===r&&o[ie.initialMasters]===""||(await t.patch("ConfigMap",e.stateConfigMap,{data:{[ie.initialMasters]:"",[ae]:r}}),y.info(`\
    The cluster ${r} has formed, and bootstrapping is off.`))}async function Bt({config:e,kube:t,sql:r}){let o=await t.secret(e.systemPassword);await r('CREATE USER "system"').catch(b(v.roleExists));let n=new x;await n.run(()=>r('GRANT ALL PRIVILEGES TO "system"')),await n.run(()=>r('ALTER USER "system" SET (password = ?)',[o])),n.finish()}function Oe(e){let[,t,r="",o]=/^(.*?)(?:([mkKMGTPE])(i)?)?$/.exec(e),n=r==="m"?-1:r?"KMGTPE".indexOf(r.toUpperCase())+1:0;return Number(t)*(o?1024:1e3)**n}async function Rr({kube:e},t,r){let{metadata:o,spec:n,status:i}=await e.get("PersistentVolumeClaim",t);if(Oe(n.resources.requests.storage)>=Oe(r))return;if(i?.phase!=="Bound")throw new k({code:"claim-unbound",claim:t});let a={metadata:{resourceVersion:o.resourceVersion},spec:{resources:{requests:{storage:r}}}};await e.patch("PersistentVolumeClaim",t,a).catch(c=>{let l=c instanceof T?c.reason:void 0;
    throw l?.code!=="api-refused"||![403,422].includes(l.status)?c:new S(/resize/.test(l.detail)?{code:"class-cannot-expand",claim:t,size:r,storageClass:n.storageClassName??""}:{code:"claim-refused",claim:t,size:r,detail:l.detail})}),y.info(`Raised the claim ${t} to ${r}.`)}async function jt(e){let t=new x;for(let{claims:r,size:o}of e.config.groups.flatMap(n=>n.grow??[]))for(let n of r)await t.run(()=>Rr(
    e,n,o));t.finish()}var E=({type:e,on:t,path:r})=>t==="CLUSTER"?e:`${e} ON ${t} ${r.join(".")}`,F=({type:e,on:t,path:r})=>t==="CLUSTER"?e:`${e} ON ${t} ${u(...r)}`;async function Gt(e){return(await e("SELECT grantee, state, type, class, ident FROM sys.privileges ORDER BY grantee, class, ident, type")).map(({class:r,ident:o,...n})=>({...n,on:r,path:o===null?[]:r==="SCHEMA"?[o]:o.split(".")}))}function ve(e,t){let r=new Map(
    e.map(n=>[E(n),n.state])),o=new Set(t.map(E));return{grant:t.filter(n=>!r.has(E(n))),revoke:e.filter(n=>n.state==="GRANT"&&!o.has(E(n))),denied:t.filter(n=>r.get(E(n))==="DENY")}}function Vt(e,t,r){let o=t.filter(({state:i})=>i==="GRANT"),n=["DML","DDL"].filter(i=>[...o,...r].some(a=>a.type===i&&a.on==="CLUSTER")).map(i=>({type:i,on:"SCHEMA",path:[Ie]})).filter(i=>!t.some(a=>a.state==="DENY"&&E(a)===
    E(i)));return[...o.filter(_e).map(i=>`REVOKE ${F(i)} FROM ${u(e)}`),...n.map(i=>`DENY ${F(i)} TO ${u(e)}`)]}function Yt(e,t){let r=[...t].flatMap(o=>e.filter(n=>n.grantee===o&&n.type==="DQL"));return r.filter((o,n)=>r.findIndex(i=>E(i)===E(o))===n)}var Pr="doc",Kt=e=>encodeURIComponent(e).replace(/[!'()*]/g,t=>`%${t.charCodeAt(0).toString(16).toUpperCase()}`);function Or({host:e,ports:t,tls:r},o,n){let[i,a]=[Kt(o),Kt(n)],c=`${e}:${t.postgres}/${Pr}?sslmode=${r?"require":"disable"}`;return{host:e,port:String(t.postgres),username:o,password:n,uri:`postgresql://${i}:${a}@${c}`,"jdbc-uri":`jdbc:postgresql://${c}&user=${i}&password=${a}`,"http-ur\
    l":`${r?"https":"http"}://${e}:${t.http}`}}var Xt=(e,t)=>r=>{if(!(r instanceof T))throw r;let o=r.reason.code==="api-refused"?r.reason.detail:"it does not exist";throw new T({code:"connection-unwritable",name:e,secret:t,detail:o},r.tries)};async function Jt({kube:e},t,r,o){let{namespace:n,name:i,owner:a,tls:c}=t,l=`${n}/${i}`,{metadata:f,data:s}=await e.get("Secret",i,n).catch(Xt(r,l)),{labels:p={},
    resourceVersion:g}=f;if(p[ce.name]!==a.name||p[ce.namespace]!==a.namespace)throw new T({code:"connection-foreign",name:r,secret:l},Ae);let w=Object.entries(Or(t,r,o)),m={...Object.fromEntries(w.map(([d,h])=>[d,Buffer.from(h).toString("base64")])),"ca.crt":c&&(await e.get("Secret",c.ca.name)).data?.[c.ca.key]||null};Object.entries(m).every(([d,h])=>(s?.[d]??null)===h)||(await e.patch("Secret",i,{metadata:{
    resourceVersion:g},data:m},n).catch(Xt(r,l)),y.info(`Wrote the connection Secret ${l}.`))}var vr=/as it is granted on|needs to be dropped first/,re=class{attempts=new x;remarks=[];absentRelations=new Set;passwords=new Map;session;existing;privileges;constructor(t,r,o){this.session=t,this.existing=r,this.privileges=o}attempt(t,r,o){return this.attempts.run(()=>o().catch(n=>{throw n instanceof R?new T({code:"change-refused",name:t,change:r,detail:n.message},xe(n)):n}))}async grant({name:t,
    privileges:r,roles:o}){let{sql:n}=this.session,{grant:i,denied:a}=ve(this.privilegesOf(t),r);a.length>0&&this.remarks.push({code:"grant-denied",name:t,privileges:a.map(E)});for(let c of i)await this.attempt(t,`grant ${E(c)}`,()=>n(`GRANT ${F(c)} TO ${u(t)}`).catch(l=>{if(!$e(l,v.relationUnknown,v.schemaUnknown))throw l;this.absentRelations.add(c.path.join("."))}));for(let c of o.filter(l=>!this.rolesOf(
    t).includes(l)))await this.attempt(t,`grant the role ${c}`,()=>n(`GRANT ${u(c)} TO ${u(t)}`))}async guardLedger(t,r){for(let o of Vt(t,this.privilegesOf(t),r?.privileges??[]))await this.attempt(t,"close the ledger",()=>this.session.sql(o))}async keepReading(t){let{name:r}=t,o=new Set([r]);for(let i of o)for(let a of this.rolesOf(i))o.add(a);let n=Yt(this.privileges,o);for(let i of n.filter(({grantee:a})=>a!==
    r))await this.attempt(r,`keep ${E(i)}`,()=>this.session.sql(`${i.state} ${F(i)} TO ${u(r)}`));return{...t,privileges:n}}async revoke({name:t,privileges:r,roles:o}){let{sql:n}=this.session;for(let i of ve(this.privilegesOf(t),r).revoke)await this.attempt(t,`revoke ${E(i)}`,()=>n(`REVOKE ${F(i)} FROM ${u(t)}`));for(let i of this.rolesOf(t).filter(a=>!o.includes(a)))await this.attempt(t,`revoke the r\
    ole ${i}`,()=>n(`REVOKE ${u(i)} FROM ${u(t)}`))}async setLogin({name:t,kind:r,password:o,generate:n,jwt:i}){if(r!=="user")return;let{sql:a,kube:c}=this.session,l=(s,p)=>a(`ALTER USER ${u(t)} SET (${s} = ?)`,[p]);await this.attempt(t,"set the password",async()=>{o&&n&&await te(this.session,o,n.rotate);let s=o?await c.secret(o):null;await l("password",s),s!==null&&this.passwords.set(t,s)});let f=this.
    existing.get(t)?.jwt;["iss","username","aud"].every(s=>(f?.[s]??void 0)===i?.[s])||await this.attempt(t,"set the JWT login",async()=>{f&&await l("jwt",null),i&&await l("jwt",i)})}async publish({name:t,connection:r}){let o=this.passwords.get(t);r&&o&&await this.attempts.run(()=>Jt(this.session,r,t,o))}async drop({name:t,kind:r}){let o=!1;return await this.attempt(t,`drop the ${r}`,async()=>{try{await this.
    session.sql(`DROP ${r.toUpperCase()} IF EXISTS ${u(t)}`),y.info(`Dropped the ${r} ${t}.`),o=!0}catch(n){if(!(n instanceof R&&vr.test(n.message)))throw n;this.remarks.push({code:"not-dropped",name:t,kind:r,detail:n.message})}}),o}privilegesOf(t){return this.privileges.filter(({grantee:r})=>r===t)}rolesOf(t){return(this.existing.get(t)?.granted_roles??[]).map(({role:r})=>r).sort()}};async function Tr(e){let t=await e("SELECT *, 'user' AS kind FROM sys.users ORDER BY name"),r=await e("SELECT name, granted_roles, 'role' AS kind FROM sys.roles ORDER BY name");return new Map([...t,...r].map(o=>[o.name,o]))}async function kr(e,t){return(await e("SELECT table_schema || '.' || table_name AS name FROM information_schema.views WHERE owner = ? ORDER BY 1 LIMIT 10",[t])).map(({name:o})=>o)}
    async function oe(e){let{sql:t,config:r}=e,o=await P.read(t,"owns"),n=await Tr(t),i=new re(e,n,await Gt(t)),a=new Map(r.principals.map(m=>[m.name,m])),c=[],l=new Set;for(let{name:m,kind:d}of n.values()){if(!o.names.includes(m)||a.get(m)?.kind===d)continue;let h={name:m,kind:d,privileges:[],roles:[]},L=d==="user"?await kr(t,m):[];c.push(L.length>0?await i.keepReading(h):h),L.length!==0&&(l.add(m),i.
    remarks.push({code:"owns-views",name:m,views:L}))}let f=({name:m,kind:d})=>(n.get(m)?.kind??d)!==d,s=[];for(let m of r.principals.filter(d=>!f(d))){let{name:d,kind:h}=m;(await i.attempt(d,`create the ${h}`,async()=>{await o.add(d),n.has(d)||await t(`CREATE ${h.toUpperCase()} ${u(d)}`).catch(b(v.roleExists))})||n.has(d))&&s.push(m)}if(r.migrations||r.schedules?.length)for(let m of new Set([...n.keys(),
    ...s.map(d=>d.name)]))await i.guardLedger(m,a.get(m));for(let m of s)await i.grant(m);for(let m of[...c,...s])await i.setLogin(m);for(let m of[...s,...c])await i.revoke(m);for(let m of s)await i.publish(m);let p=new Set;for(let m of c)!l.has(m.name)&&await i.drop(m)&&p.add(m.name);for(let m of o.names.filter(d=>!a.has(d)&&(p.has(d)||!n.has(d))))await i.attempts.run(()=>o.remove(m));let g=r.principals.
    filter(f);if(g.some(({name:m})=>p.has(m)))return oe(e);for(let{name:m}of g)await i.attempts.run(()=>Promise.reject(new S({code:"name-taken",name:m,existing:n.get(m).kind})));i.attempts.finish();let w=[...i.absentRelations];return w.length>0?[{code:"grant-waiting",relations:w},...i.remarks]:i.remarks}async function Qt({sql:e,config:t}){let r=await P.read(e,"setting");for(let i of r.names.filter(a=>!Object.hasOwn(t.settings,a)))await e(`RESET GLOBAL ${u(i)}`).catch(a=>{if(!(a instanceof R&&a.code===4e3))throw a}),await r.remove(i);let o=Object.entries(t.settings);if(o.length===0)return;for(let[i]of o)await r.add(i);let n=o.map(([i])=>`${u(i)} = ?`).join(", ");for(let i of["PERSISTENT","TRANSIEN\
    T"])await e(`SET GLOBAL ${i} ${n}`,o.map(([,a])=>a))}var er=["system","users","settings","drain","migrations"],ne=(e,t)=>JSON.stringify(e.reports.find(({step:r})=>r===t));async function zt(e,t){await t.run("system",()=>Bt(e)),await t.run("users",()=>oe(e)),await t.run("settings",()=>Qt(e)),await t.run("drain",()=>we(e)),await t.run("blocks",()=>Fe(e))}async function br(e,t,r){let{migrations:o}=e.config;if(!o)return;if(r)return t.hold(["migrations"],
    {code:"sql-after-restore"});let n=ne(t,"migrations");await t.run("migrations",()=>bt(e,o)),ne(t,"migrations")!==n&&(t.forget(["users","drain"]),await t.run("users",()=>oe(e)),await t.run("drain",()=>we(e)))}async function tr(e,t){let r=ne(t,"restore"),o=await t.run("restore",()=>qt(e));return ne(t,"restore")!==r&&t.forget(er),o!=="failed"?o==="done":Dt(e,t.reports.find(({step:n})=>n==="restore").reasons)}
    async function $r(e,t){if(await I(e)==="free")return"free";if(await t.run("store",()=>Rt(e))!=="done")return"held";let[r,{config:o}]=[await I(e),e];if(r==="free"||r==="held")return r;let n=r==="automatic"&&o.backup?Pt(o.backup):o.restore;return await tr({...e,config:{...o,restore:n}},t)?(await t.run("recovery",async()=>(await dt(e),Ot(e))),I(e)):r}function Zt({config:e},t,r){t.forget(er),t.result===
    "failed"&&t.hold(e.migrations?["users","migrations"]:["users"],{code:r})}var Qn=async(e,t)=>{await t.repeat("secrets",()=>Wt(e)),await t.run("disks",()=>jt(e));let r=await vt(e);await t.run("bootstrap",()=>Ht(r)),await t.repeat("absences",()=>Ne(r.sql));let o=await $r(r,t);if(o!=="free")return Zt(r,t,o==="held"?"store-first":"restore-first");await lt(r);let n=await pt(r);n==="live"&&await zt(r,t);
    let i=await tr(r,t);if(n==="blank"&&!i)return Zt(r,t,"restore-first");await zt(r,t),await br(r,t,n!==void 0&&!i),await t.run("store",()=>Ut(r))};export{Qn as converge};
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
  chunk-4VR7HW5Y.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as R}from"./chunk-5AHFOXVA.mjs";import{f as E,h as y,i as b,j as x}from"./chunk-LUOTT2FZ.mjs";import{t as p,v as g}from"./chunk-ELMGDBQG.mjs";import{g as S}from"./chunk-7O6H4K34.mjs";var I="routing.allocation.exclude._name",L=e=>/^data-(.+)-\d*$/.exec(e)?.[1],_=e=>Object.keys(e??{}).filter(n=>e[n]!==""),T=({filters:e})=>e?.exclude?._name??"";function O(e,n,s){let t=e[n];if(t===void 0)return n.startsWith("_")||!e._id?void 0:!1;let o=s.split(",").map(r=>r.trim().replace(/[^\w*]/g,"\\$&").replaceAll("*",".*"));return RegExp(`^(${o.join("|")})$`).test(t)}function v(e,n){let[s,t,o]=[
    e?.require,e?.include,e?.exclude].map(r=>_(r).map(c=>O(n,c,r[c])));return s.length>0?!s.includes(!1):t.length>0?t.some(r=>r!==!1):o.length>0&&!o.includes(!0)}async function M(e,n){let s=await e("SELECT id, name, attributes FROM sys.nodes ORDER BY name");return n.map(t=>{let o=s.find(r=>r.name===t);return{node_name:L(t),...o?.attributes,_name:t,_id:o?.attributes?o.id:void 0}})}async function $(e){let n=new Map;
    for(let s of["tables","table_partitions"]){let t=await e(`SELECT table_schema AS "schema", table_name AS name, settings['routing']['allocation'] AS filters FROM information_schema.${s}
           WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`);for(let o of t){let r=`${o.schema}.${o.name}`;n.has(r)||n.set(r,[]),n.get(r).push(o)}}return n}async function A(e,n,s){let t=new Set(["",...n,...s]),o=await M(e,n),r=[];for(let[c,i]of await $(e)){let d=i.some(f=>T(f).split(",").some(l=>!t.has(l)));if(i.map(({filters:f})=>d||!f?f:{...f,exclude:null}).
    some(f=>o.some(l=>v(f,l)))&&r.push(c),d)continue;let m=i.some(({filters:f})=>_(f?.exclude).some(l=>l!=="_name"))?n.toSorted().join():"";i.some(f=>T(f)!==m)&&await e(`ALTER TABLE ${S(i[0].schema,i[0].name)} SET ("${I}" = ?)`,[m])}return r}var w='"cluster.routing.allocation.exclude._name"',h=({nodePrefix:e,replicas:n})=>Array.from({length:n},(s,t)=>e+t),F=e=>e.flatMap(n=>h(n).slice(n.replicas-n.drain));async function P(e,n){if(n.length===0){await e(`RESET GLOBAL ${w}`);return}await e(`SET GLOBAL PERSISTENT ${w} = ?`,[n.join()]),(await y(e)).join()!==n.join()&&await e(`SET GLOBAL TRANSIENT ${w} = ?`,[n.join()])}async function j({config:e,
    kube:n},s,t){if(t.includes(s))return!0;let o=e.groups.find(({nodePrefix:i})=>i===s.replace(/\d+$/,""));if(!o)return!1;let{spec:r,status:c}=await n.get("StatefulSet",o.statefulSet);return Math.max(r.replicas,c.replicas)>o.replicas}async function k(e,n,s){let{sql:t,config:o}=e,r=await x.read(t,"drain");if(n.length===0&&r.names.length===0)return{stopping:[],pinned:[]};let c=o.groups.flatMap(h),i=[],d=[];
    for(let l of r.names.filter(N=>!n.includes(N)))(!c.includes(l)&&await j(e,l,s)?i:d).push(l);let a=await y(t),u=n.filter(l=>!a.includes(l));for(let l of u)await r.add(l);let m=[...a.filter(l=>!d.includes(l)),...u];m.join()!==a.join()&&await P(t,m);let f=await A(t,[...n,...i],d);for(let l of d)await r.remove(l);return{stopping:i,pinned:f}}function G(e,n){let s=e.flatMap(({decisions:t})=>t??[]).flatMap(
    ({node_name:t,explanations:o})=>n(t)?o??[]:[]).map(t=>t.replace(/ \[\[.*/,""));return[...new Set(s)].slice(0,3).join("; ")}async function B(e,n,s,t){let o=await e(`SELECT table_schema || '.' || table_name AS "table", current_state, decisions, explanation FROM sys.allocations WHERE node_id = ANY(?) LIMIT 200`,[n]),r=({explanation:a})=>!!a?.startsWith("cannot move shard"),c=o.filter(a=>a.current_state===
    "STARTED"&&(r(a)||t.includes(a.table)));if(o.length===0||c.length<o.length)return;let i=a=>[...new Set(a.map(u=>u.table))].sort();if(!o.every(r))return{code:"drain-overridden",nodes:s,tables:i(o.filter(a=>!r(a)))};let d=G(o,a=>!s.includes(a));return{code:"drain-stuck",nodes:s,tables:i(o),detail:d}}async function C({sql:e,config:n},s,t,o){let r=t.filter(u=>s.includes(u.name)).map(u=>u.id),[{shards:c,
    unassigned:i}={shards:0,unassigned:0}]=await e("SELECT count(*) FILTER (WHERE node_id = ANY(?)) AS shards, count(*) FILTER (WHERE current_state IN ('UNASSIGNED', 'INITIALIZING')) AS unassigned FROM sys.allocations",[r]),d=n.groups.filter(u=>u.data).flatMap(h).filter(u=>!t.some(m=>m.name===u));if(c===0&&(i===0||d.length===0)){if(o.length>0)throw new g({code:"drain-overridden",nodes:s,tables:o});return}
    if(d.length>0)throw new p({code:"drain-needs-nodes",nodes:d});if(await R(e))throw new p({code:"drain-paused",nodes:s});let a=(await b(e)).recovering?void 0:await B(e,r,s,o);throw a?new g(a):new p({code:"drain-moving",nodes:s,shards:c})}async function Z(e){let n=F(e.config.groups),s=await E(e.sql),{stopping:t,pinned:o}=await k(e,n,s.map(r=>r.name));if(n.length>0&&await C(e,n,s,o),t.length>0)throw new p(
    {code:"nodes-stopping",nodes:t});return n.length>0?[{code:"drained",nodes:n}]:[]}export{I as a,L as b,_ as c,F as d,G as e,Z as f};
  chunk-5AHFOXVA.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{L as y,M as g,P as f,f as S,j as u}from"./chunk-LUOTT2FZ.mjs";import{k as d}from"./chunk-ELMGDBQG.mjs";var k='"cluster.routing.allocation.enable"',A="primaries",C=6e4;function m(e){let[a="",r,s]=e.split(":");return{node:a,since:Number(r),until:Number(s)}}var D=async e=>(await u.read(e,"away")).names.map(m),N=async e=>(await D(e)).length>0;async function O(e){let[a]=await e("SELECT settings['cluster']['routing']['allocation']['enable'] AS enable FROM sys.cluster");return a?.enable.toLowerCase()}async function $(e,a){let r=await u.read(e,"away");if(r.names.length===0)return;let s=(await S(e)).map(({name:t})=>t),i=({node:t,since:c,until:n})=>t===a||!(Date.now()<n)||s.includes(t)&&Date.now()-c>C,o=r.names.filter(t=>i(m(t)));if(o.length!==0){await O(e)===A&&await e(`RESET GLOBAL ${k}`);for(let t of o)await r.remove(t);d.info(`Replicas are placed again after the absence of ${o.map(t=>m(t).node).
    join(", ")}.`)}}var E=36e5,p=24*E,R=14,h={hourly:e=>Math.floor(e/E),daily:e=>Math.floor(e/p),weekly:e=>Math.floor((e/p+3)/7),monthly:e=>new Date(e).getUTCFullYear()*12+new Date(e).getUTCMonth()},x=e=>typeof e=="number"?{last:e}:e;function w(e,a){let r=x(a),s=Object.keys(h).filter(o=>r[o]),i=new Set(e.slice(0,r.last??1));for(let o of s){let[t,c]=[h[o],r[o]],n=e.filter(({time:l},b)=>b===0||t(l)!==t(e[b-1].time));for(let l of n.
    slice(0,c))(o===s.at(-1)||t(n[0].time)-t(l.time)<c)&&i.add(l)}return e.filter(o=>i.has(o))}function P(e,a){return e.filter(({time:r,tables:s},i)=>{let o=new Set(e[i-1]?.tables);return r>=a&&s.some(t=>!o.has(t))})}function I(e,a,r){let s=e.filter(({kind:n,state:l})=>n==="auto"&&l==="SUCCESS"),i=s.filter(f),o=w(i,a),t=new Set([...o,...w(s,a),...P(i,o.at(-1)?.time??1/0),e.find(f)]),c=e.find(n=>y(n)&&
    n.state==="SUCCESS");return e.filter(n=>n.state==="IN_PROGRESS"||g(n)||t.has(n)?!1:n.state!=="SUCCESS"?n.time<(c?.time??0):n.kind==="auto"||r-n.time>R*p)}export{N as a,$ as b,R as c,I as d};
  chunk-7O6H4K34.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    var g=Object.create;var l=Object.defineProperty;var y=Object.getOwnPropertyDescriptor;var m=Object.getOwnPropertyNames;var x=Object.getPrototypeOf,f=Object.prototype.hasOwnProperty;var R=(n=>typeof require<"u"?require:typeof Proxy<"u"?new Proxy(n,{get:(r,e)=>(typeof require<"u"?require:r)[e]}):n)(function(n){if(typeof require<"u")return require.apply(this,arguments);throw Error('Dynamic require of "'+n+'" is not supported')});var h=(n,r)=>()=>{try{return r||n((r={exports:{}}).exports,r),r.exports}catch(e){throw r=0,e}};var k=(n,r,e,s)=>{if(r&&typeof r=="object"||typeof r=="function")for(let o of m(r))!f.call(n,o)&&o!==e&&l(n,o,{get:()=>r[o],enumerable:!(s=y(r,o))||s.enumerable});return n};var b=(n,r,e)=>(e=n!=null?g(x(n)):{},k(r||!n||!n.__esModule?l(e,"default",{value:n,enumerable:!0}):e,n));var q={relationUnknown:4041,schemaUnknown:4045,repositoryUnknown:4047,snapshotUnknown:4048,relationExists:4093,partitionExists:4094,repositoryExists:4095,roleExists:4099},t=class extends Error{code;constructor(r,e){super(e),this.code=r}};function S(n){return async(r,e=[],s)=>{let o=await n(JSON.stringify(s?{as:s,report:{stmt:r,args:e}}:{stmt:r,args:e})),{cols:a,rows:c=[],error:i,detail:d}=o.startsWith(
    "{")?JSON.parse(o):{detail:o.slice(0,200)};if(i)throw new t(i.code,i.message);if(!a)throw new Error(d||"CrateDB gave no answer");return c.map(w=>Object.fromEntries(a.map((u,p)=>[u,w[p]])))}}var O=(...n)=>n.map(r=>`"${r.replaceAll('"','""')}"`).join("."),E=(n,...r)=>n instanceof t&&r.includes(n.code);function U(...n){return r=>{if(E(r,...n))return[];throw r}}var N=n=>n instanceof Error&&!(n instanceof
    t)&&/no answer within|curl: \(28\)/.test(n.message),T="/* cdk8s:turn";export{R as a,h as b,b as c,q as d,t as e,S as f,O as g,E as h,U as i,N as j,T as k};
  chunk-7YE2WSPP.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as k,b as h}from"./chunk-NHAKII4C.mjs";import{a as S}from"./chunk-AMB2KJCW.mjs";import{E as C,G as R,a as y,e as T,f as v,k as p,l as f,t as u}from"./chunk-ELMGDBQG.mjs";import{lookup as _}from"node:dns/promises";function E(e,t){let d={token:Buffer.from(t.trim()).toString("latin1"),"content-type":"application/json"};return async(n,o)=>{let r={method:"POST",headers:{...d,[T]:o},agent:!1};return(await S(e,{...r,timeout:(o+1)*1e3},n)).body}}function P(e){p.error(`This pod started without the code for exec, so it makes way for another: ${f(e)}`),process.exit(1)}async function H({config:{sql:e},kube:t}){if(e.via===
    "exec"){let{postThroughExec:o}=await import("./pod-exec-36LR6NYV.mjs").catch(P);return e.pods.map(r=>(i,m)=>o(t,r,e.url,i,m))}let d=await t.secret(e.token);return(await _(e.host.replace(/\.?$/,"."),{all:!0}).catch(o=>{throw new u({code:"dns-failed",host:e.host,detail:f(o)})})).map(({address:o,family:r})=>E(new URL(`http://${r===6?`[${o}]`:o}:${y.control}/exec`),d))}var O=12e4,$=3e5,A=6e5;async function D(e,t){let{kube:d,clock:n}=e,o=n.now(),r=async()=>JSON.parse((await d.get("ConfigMap",t.configMap)).data?.[v]??""),i={steps:new h(n),revision:"",since:o},m=t.revision,x;for(;;await n.sleep(n.now()-o<A?k:1e4)){let a=await r().catch(w=>p.warn(`Cannot read the configuration: ${f(w)}`));if(!a||m&&m!==a.revision&&n.now()-o<O)continue;m=void 0,i.revision!==a.revision&&
    (i={steps:new h(n),revision:a.revision,since:n.now()}),n.now()-i.since>$&&(i.steps.forgetEnded(),i.since=n.now());let{steps:c}=i,l={...e,config:a};await c.repeat(t.name,async()=>{if(await t.pass(l,c),(await r()).revision!==a.revision)throw new u({code:"config-changed"})});let s=R(l,c.result,c.reports),g=`${s.result}${s.message&&` - ${s.message.replaceAll(`
    `,"; ")}`}`;if((c.ended||g!==x)&&(p[s.result==="failed"?"error":"info"](g),await(t.name==="schedule"?t.publish?.(l,s):C(l,t.name,s))?.catch(w=>p.warn(`Cannot record the result: ${f(w)}`))),c.ended)return s;x=g}}export{H as a,D as b};
  chunk-AMB2KJCW.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{s as l,t as c,w as u}from"./chunk-ELMGDBQG.mjs";import{a as S}from"./chunk-7O6H4K34.mjs";import{readFileSync as p}from"node:fs";import{request as R}from"node:http";import{text as h}from"node:stream/consumers";function E(o,e){let t=o.protocol==="https:"?S("node:https").request(o,e):R(o,e);return t.on("timeout",()=>t.destroy(new Error(`no answer within ${e.timeout/1e3} s`)))}function g(o,e,t){return new Promise((s,r)=>{E(o,e).on("response",n=>{h(n).then(i=>s({status:n.statusCode??0,body:i}),r)}).on("error",r).end(t)})}var d="/var/run/secrets/kubernetes.io/serviceaccount",v="cdk8s-cratedb-tasks",w={ConfigMap:"api/v1/namespaces/*/configmaps",Secret:"api/v1/namespaces/*/secrets",PersistentVolumeClaim:"api/v1/namespaces/*/persistentvolumeclaims",Pod:"api/v1/namespaces/*/pods",StatefulSet:"apis/apps/v1/namespaces/*/statefulsets"},T=429,m=(o,e)=>new l({code:"api-refused",status:o,detail:JSON.parse(e).message},u),y=class{secretsSeen=new Set;url(e,t,s){
    let{KUBERNETES_SERVICE_HOST:r="",KUBERNETES_SERVICE_PORT:n}=process.env,i=w[e].replace("*",s??p(`${d}/namespace`,"utf8"));return new URL(`https://${r.includes(":")?`[${r}]`:r}:${n}/${i}/${t}`)}credentials(){return{ca:p(`${d}/ca.crt`),headers:{authorization:`Bearer ${p(`${d}/token`,"utf8")}`}}}get(e,t,s){return this.call("GET",e,t,void 0,s)}async patch(e,t,s,r){await this.call("PATCH",e,t,JSON.stringify(
    s),r)}async evict(e,t){let s={apiVersion:"policy/v1",kind:"Eviction",metadata:{name:e},deleteOptions:{preconditions:{uid:t}}},{status:r,body:n}=await this.send("POST","Pod",`${e}/eviction`,JSON.stringify(s));if(r===T)return!1;if(r<300||r===404||r===409)return!0;throw m(r,n)}async secret({name:e,key:t}){let s=Buffer.from((await this.get("Secret",e)).data?.[t]??"","base64").toString();if(s==="")throw new c(
    {code:"secret-missing",name:e,key:t});return this.secretsSeen.add(s.trim()),s}redacted(e){return[...this.secretsSeen].filter(t=>t.length>3).reduce((t,s)=>t.replaceAll(s,"[secret]"),e)}send(e,t,s,r,n){let{ca:i,headers:a}=this.credentials(),f=e==="POST"?"application/json":"application/merge-patch+json";return g(this.url(t,e==="PATCH"?`${s}?fieldManager=${v}`:s,n),{method:e,ca:i,headers:{...a,"conten\
    t-type":f},timeout:15e3},r)}async call(e,t,s,r,n){let{status:i,body:a}=await this.send(e,t,s,r,n);if(i===404)throw new c(t==="Secret"?{code:"secret-missing",name:s}:{code:"object-missing",kind:t,name:s});if(i<300)return JSON.parse(a);throw m(i,a)}};export{g as a,y as b};
  chunk-CEWVX6C5.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{$ as Z,A as It,B as p,C as S,D as it,Da as Xt,E as k,F as v,Fa as Kt,G as _t,H as Lt,Ha as Vt,I as T,J,L as N,M as I,O as q,P as Q,U as xt,V as F,W as $t,X as Ft,Y as ct,Z as Wt,aa as Dt,ba as z,ca as lt,d as kt,da as mt,e as At,ea as Ht,fa as qt,g as Ct,ga as pt,ha as tt,ia as _,ja as et,ka as ft,la as Bt,ma as Mt,na as ot,oa as Yt,p as vt,pa as Gt,q as O,qa as nt,ra as Ut,v as P,w as g,x as K,
    y as V,ya as jt}from"./chunk-LUOTT2FZ.mjs";import{A as Pt,D as Nt,F as C,d as R,h as gt,k as U,l as L,s as $,t as d,u,v as X}from"./chunk-ELMGDBQG.mjs";import{e as j,f as Tt,g as E,i as Rt,j as Ot,k as x}from"./chunk-7O6H4K34.mjs";import{randomBytes as Se}from"node:crypto";var ye=6e4,Ee=1e4,be=900,ge=409;async function dt(t,e){let{value:o,version:n}=await C(t,R.turn),r=e(o);r!==void 0&&await Nt(t,R.turn,r,n).catch(a=>{if(a instanceof $&&a.reason.code==="api-refused"&&a.reason.status===ge)return dt(t,e);throw a})}async function Te({sql:t,sqlWithin:e},o){let n=o==="backup"?[x]:[x,"CREATE SNAPSHOT"],[r]=await t("SELECT stmt FROM sys.jobs WHERE stmt LIKE ANY(?) AND user\
    name IN (current_user, ?) LIMIT 1",[n.map(s=>`${s}%`),vt]);if(r)throw new d(r.stmt.startsWith(x)?{code:"turn-taken"}:{code:"snapshots-busy"});if(o==="backup")return;let[a]=await e(be)("SELECT name FROM sys.snapshots WHERE state = 'IN_PROGRESS' LIMIT 1");if(a)throw new d({code:"snapshot-running",snapshot:a.name})}async function Jt(t,e,o){let{clock:n}=t,r=Se(6).toString("hex"),a=i=>dt(t,m=>{if(m?.holder!==
    r&&!i(m))throw new d({code:"turn-taken",by:m?.work});return{work:e,holder:r,until:n.now()+ye}}),s=()=>a(()=>!1),c=i=>U.warn(`Cannot update the turn: ${L(i)}`);await a(i=>!i||i.until<n.now());let l=setInterval(()=>{s().catch(c)},Ee).unref();try{return await Te(t,e),await s(),await o(s)}finally{clearInterval(l),await dt(t,i=>i?.holder===r?null:void 0).catch(c)}}var Qt="read_back_",ao=t=>t.startsWith(`${O}.${Qt}`),Zt=(t,e)=>t(`DROP TABLE IF EXISTS ${E(O,e)}`),Re='FROM sys.allocations WHERE table_schema = ? AND table_name = ? AND "primary"',Oe=(t,e)=>t(`SELECT current_state AS state, explanation ${Re} ORDER BY shard_id`,[O,e]),Pe=({state:t,explanation:e})=>t==="INITIALIZING"||t==="UNASSIGNED"&&/throttled/.test(e??"");async function so(t){return(await t("SE\
    LECT shards FROM sys.snapshot_restore")).flatMap(({shards:o})=>o.map(n=>`${n.table_schema}.${n.table_name}`))}async function ut(t){let e=await t("SELECT table_name AS name FROM information_schema.tables WHERE table_schema = ? AND table_name LIKE ? ORDER BY 1",[O,`${Qt}%`]),o={arriving:[],idle:[]};for(let{name:n}of e)o[(await Oe(t,n)).some(Pe)?"arriving":"idle"].push(n);return o}async function io(t){
    let{sql:e}=t;(await ut(e)).idle.length!==0&&await Jt(t,"lifecycle",async()=>{for(let o of(await ut(e)).idle)await Zt(e,o)}).catch(o=>{if(!(o instanceof d&&o.reason.code==="turn-taken"&&o.reason.by==="lifecycle"))throw o})}async function co(t){let{arriving:e,idle:o}=await ut(t);if(e.length>0)throw new d({code:"archive-reading"});for(let n of o)await Zt(t,n)}var B=t=>t?P(t):"none",ht=`${O}.entry`,wt=({config:t,clusterId:e},o)=>o.some(({kind:n,state:r,cluster:a,label:s})=>n==="entry"&&r==="SUCCESS"&&a===g(e)&&(!t.restore||s===B(t.restore.request)));async function Ne(t,e){let{sql:o,config:n,clock:r,clusterId:a}=t,s=B(n.restore?.request),c=K({kind:"entry",cluster:g(a),time:r.now(),label:s}),l=await Ct(o,"6.0")?"CLUSTERED INTO 1 SHARDS WITH (number_of_rep\
    licas = 0)":"PARTITIONED BY (part)",i=await e.open("history",z,!0);try{await o(`CREATE TABLE IF NOT EXISTS ${ht} (id INT, part INT) ${l}`),await o(`CREATE SNAPSHOT ${E(i,c)} TABLE ${ht} WITH (wait_for_completion = true)`)}catch(m){throw m instanceof j?F(e.store,m.message):m}finally{await o(`DROP TABLE IF EXISTS ${ht}`),await e.close(i)}U.info("Put this cluster on the store's list of clusters.")}function zt(t,e,o){
    let n=e.filter(N);return!n.some(({cluster:a,repository:s})=>a===t&&s!==o)&&n.find(({repository:a})=>a===o)?.cluster===t}function ke(t){if(!(t instanceof $&&t.reason.code==="store-slow"))throw t}async function te(t,e){let o=g(t.clusterId),n=await Wt.of(t,e),[r,a]=["",lt(o)].map(f=>n.nameOf("backup",f)),s=[a,r].find(f=>n.known.has(f));if(s){let f=await Z(t,e,[s,n.nameOf("history",z)]).catch(ke);if(!f||
    wt(t,f)&&(s===a||zt(o,f,s)))return await ct(t.sql,"backup",[s]),{repository:s,snapshots:f?.filter(({repository:y})=>y===s)??[]}}let c=await mt(t,n,"history");if(!wt(t,c)&&(await Ne(t,n),c=await mt(t,n,"history"),!wt(t,c)))throw F(e,`the entry that was written to ${z} is not there`);let l=s!==a&&zt(o,c,n.nameOf("history",""))?"":lt(o),i=await n.open("backup",l);await ct(t.sql,"backup",[i]);let m=n.
    nameOf("history",l);return await n.close(m),{repository:i,snapshots:c.filter(f=>f.repository===m).map(f=>({...f,repository:i}))}}var Ae=10,Ce=3,ve=/concurrent modification|do not match its expected state/;async function Ie({sql:t},e){let[o]=await t("SELECT error FROM sys.jobs_log WHERE stmt LIKE ? ORDER BY ended DESC LIMIT 1",[`${e}%`]);return o?.error??void 0}var ee=class{begun;starts=0;async take(e,o,n){let[,r,,a]=(await Dt(e,'CREATE SNAPSHOT "cdk8s'))?.split('"')??[];if(r&&a)throw this.waitFor(e,n,{repository:r,name:a});
    this.begun||await n.inTurn(()=>this.start(e,o,n));let s=this.begun,c=(await Z(e,o,[s.repository])).find(m=>m.name===s.name);if(!c){let m=await Ie(e,`CREATE SNAPSHOT ${E(s.repository,s.name)}`);throw this.storeFailed(o,m??`the snapshot ${s.name} ended, and is not in the store`)}let{state:l,failures:i}=c;if(l==="IN_PROGRESS")throw new d({code:"snapshot-running",snapshot:s.name});if(I(c))throw F(o,`t\
    he details of the snapshot ${s.name} cannot be read`);if(l!=="SUCCESS")throw new u({code:"snapshot-incomplete",snapshot:s.name,state:l,detail:i?.join("; ")??""});return c}async start(e,o,n){let{repository:r,snapshots:a}=await te(e,o),s=a.find(({state:b})=>b==="IN_PROGRESS");if(s)throw this.waitFor(e,n,s);let{clause:c,args:l,lacks:i}=await n.contents(),[m,f]=[g(e.clusterId),e.clock.now()],y=K({kind:n.
    kind,label:n.label,cluster:m,time:f,lacks:i});this.begun={repository:r,name:y};try{await e.sqlWithin(Ae)(`CREATE SNAPSHOT ${E(r,y)} ${c} WITH (wait_for_completion = true)`,l),this.starts++}catch(b){throw ve.test(L(b))&&await Ft(e.sql,r),b instanceof j?this.refused(o,b):(this.starts++,Ot(b)?new d({code:"snapshot-running",snapshot:y}):b)}}refused(e,{message:o,code:n}){return this.begun=void 0,/ConcurrentSnapshot|Cannot start another operation/.
    test(o)?new d({code:"snapshots-busy"}):/have primary shards/.test(o)||/^40[0-4]/.test(String(n))?new X({code:"sql-refused",detail:o}):(this.starts++,this.storeFailed(e,o))}waitFor({clusterId:e},o,n){let{kind:r,cluster:a,label:s=""}=V(n.name)??{};return r===o.kind&&a===g(e)&&o.adopts(s)&&(this.begun??=n),new d({code:"snapshot-running",snapshot:n.name})}storeFailed(e,o){this.begun=void 0;let n=F(e,o);
    return this.starts<Ce?n:new u(n.reason)}};var _e=14*864e5;function Le(t,e){let{cluster:o,name:n,time:r}=e[0],a=t.findLast(m=>m.cluster===o).time,s=e.findLast(m=>m.cluster===o).time,c=Math.max(a,Math.min(s,r-_e)),l=e.filter(m=>m.cluster!==o&&m.time>=c),i=l.filter((m,f)=>l.findIndex(y=>y.cluster===m.cluster)===f);if(i.length>0)throw new u({code:"histories-overlap",snapshots:[n,...i.map(m=>m.name)]})}function St(t,e){if(t.every(({cluster:r})=>!r))
    return t.filter(({kind:r})=>r==="other");let o=t.filter(r=>N(r)&&(q(r)||I(r))),n=o.filter(({cluster:r})=>r===e);return n.length>0||o.length===0?n:(Le(t,o),o.filter(({cluster:r})=>r===o[0].cluster))}function xe(t,e){let o=t.find(r=>r.state==="SUCCESS"&&e(r)),n=t.slice(0,o&&t.indexOf(o)).filter(I);if(n.length>0)throw new X({code:"latest-unknown",snapshots:n.map(({name:r})=>r),readable:o?.name});return o}
    var oe=(t,e,o=()=>!0)=>xe(St(t,e),n=>(n.kind==="other"?q(n):Q(n))&&o(n));var ne=t=>it(t.join(".")),yt=({type:t,sections:e})=>t==="all"||e.includes("tables");async function qo(t,e,o,n,r){let a=o.tables.map(ne),s=[];for(let{table:h,columns:w}of o.partitions)s.push(await Yt(t,ne(h),w));let c=[...a,...s.flat()].map(p),l=h=>h.state==="SUCCESS"&&c.every(w=>h.tables.includes(w)),i=h=>o.snapshot==="latest"?oe(n,r,h):n.find(w=>w.name===o.snapshot&&h(w)),m=i(l),f=s.length>0?n.filter(
    h=>l(h)&&h.kind!=="archive"):[],y=m&&await Mt(e,[m,...f]),b=h=>s.map(w=>Gt(w,y(h).partitions)),H=m&&i(h=>l(h)&&b(h).every(Boolean));if(!H){let h=n.filter(w=>N(w)||w.kind==="other"||w.kind==="safety");throw new u({code:"snapshot-not-found",snapshot:o.snapshot,tables:[...a,...s.map(([w])=>w)].map(_),newest:h.slice(0,5).map(({name:w,state:we})=>({name:w,state:we}))})}let he=yt(o)?H.tables.map(it):[...a,
    ...b(H)];return{...y(H),snapshot:H,pieces:he}}async function Xo(t){return`${It}${P(await t("SELECT gen_random_text_uuid() AS id")).slice(0,8)}_`}var W=(t,e="")=>({...t,table:e+t.table});async function Ko(t,e,o,n){let r=new Set((await k(t)).map(p)),a=new Set((await Bt(t)).map(pt)),s=o.filter(l=>e.some(i=>tt(i,l))),c=[...e.filter(l=>!r.has(p(n(l)))),...s.filter(l=>!a.has(pt({...n(l),values:l.values})))];if(c.length>0)throw new u({code:"restore-\
    incomplete",tables:T(c).map(p),detail:"what the snapshot lists has not arrived, or calls a function that neither it nor the cluster has"});for(let l of e.filter(({partition:i})=>i)){let i=await ot(t,n(l))??[];if(i.join()!==l.partition.columns.join())throw new u({code:"restore-columns",table:p(l),columns:i})}}async function re(t){return(await t("SELECT name FROM sys.snapshots WHERE state = 'IN_PROG\
    RESS'"))[0]?.name}var M=t=>t.match(/"blocks\.\w+"(?= = true)/g)??[];async function Et(t,{schema:e,table:o}){return(await t(`SELECT partition_ident AS ident FROM information_schema.table_partitions
         WHERE table_schema = ? AND table_name = ? AND settings['blocks']['write'] ORDER BY 1`,[e,o])).map(({ident:r})=>r)}async function rt(t,e,o,n){if(o.length===0)return;let r=(await ot(t,e))?.length?"ONLY ":"";await t(`ALTER TABLE ${r}${S(e)} SET (${o.map(a=>`${a} = ${n}`).join(", ")})`)}async function at(t,e){await rt(t,e,M(await v(t,e)),!1);for(let o of await Et(t,e)){let n={columns:await ot(t,e),
    values:qt(o)},[r,a]=et({...e,partition:n});await t(`ALTER TABLE ${r} SET ("blocks.write" = false)`,a)}}async function ae(t,e,o){let n=M(await v(t,e));await rt(t,e,n,!1),await t(`ALTER TABLE ${S(e)} RENAME TO ${E(o)}`),await rt(t,{...e,table:o},n,!0)}async function Y(t,e){await rt(t,e,M(await v(t,e).catch(()=>"")),!1),await t(`DROP TABLE IF EXISTS ${S(e)}`)}var $e=4046,se=(t,{schema:e,table:o})=>t(`SELECT column_name AS name, data_type AS type, generation_expression AS "expression" FROM information_schema.columns
         WHERE table_schema = ? AND table_name = ? AND column_name = column_details['name'] ORDER BY ordinal_position`,[e,o]),Fe=(t,e)=>e.filter(({name:o,expression:n})=>t.some(r=>r.name===o&&(n===null||r.expression===n)));async function G(t,e,o=!0){let[[n,r],[a,s]]=[et(e),ft(e)];return o&&await t(`REFRESH TABLE ${n}`,r).catch(Rt($e)),(await t(`SELECT count(*) AS n FROM ${S(e)} WHERE ${a}`,s))[0]?.n??
    0}async function We(t,e,o){let n=Fe(await se(t,e),await se(t,o)),[r,[a,s]]=[n.map(({name:c})=>E(c)).join(", "),ft(e)];return[`${x} ${P(s)} */ INSERT INTO ${S(o)} (${r}) SELECT ${r} FROM ${S(e)} WHERE ${a} ON CONFLICT DO NOTHING`,s]}async function bt(t,e,o,n,r){let[[a,s],c]=[await We(t,e,o),{...o,partition:e.partition}];if((await t("SELECT id FROM sys.jobs WHERE stmt = ?",[a])).length>0)throw new d(
    {code:"restore-copying",table:p(r)});if(n||await G(t,c)===0)await t(a,s);else if((await t("SELECT id FROM sys.jobs_log WHERE stmt = ? AND error IS NULL",[a])).length===0)throw new u({code:"restore-has-rows",pieces:[_(r)]});let[l,i]=[await G(t,e),await G(t,c)];if(i<l)throw new u({code:"restore-rows-refused",table:_(r),wanted:l,found:i});return l}async function ie(t,e,o,n){await at(t,e);let[r,a]=[await v(
    t,e),await v(t,o)];if(M(a).length>0)throw new u({code:"restore-blocked",tables:[p(o)]});let s=i=>i.slice(i.indexOf(` (
    `)),c=i=>n?s(i):s(i).replace(/ INTO \d+ SHARDS|\nWITH \(\n.*/gs,"");if(c(r)===c(a))return;let l={...e,table:`${e.table}_fit`};await t(`CREATE TABLE IF NOT EXISTS ${S(l)}${s(a)}`),await bt(t,e,l,!1,o),await t(`ALTER CLUSTER SWAP TABLE ${S(l)} TO ${S(e)} WITH (drop_source = true)`)}var ce=900,D=({schema:t})=>t===O;async function De({sql:t,config:e}){let o=(e.migrations?.files??[]).flatMap(({statements:r})=>r.map(a=>a.sql)),n=({table:r})=>new RegExp(`(?<!\\w)(?:${Lt([r.replaceAll('"','""')])})(?!\\w)`,"i").test(o.join(`
    `));return(await k(t)).filter(r=>r.type==="BASE TABLE"&&!D(r)&&n(r))}async function He(t,e){let{sql:o}=t,n=await J(o,e),r=n.filter(c=>!D(c)),a=T([...r.filter(({partition:c})=>!c),...n.some(D)?await De(t):[]]).map(p);if(a.length>0)throw new u({code:"restore-tables-exist",tables:a});let s=r.length>0?(await nt(o)).filter(c=>!Ut(c)):[];for(let c of r)if(s.some(l=>tt(c,l))||await G(o,c)>0)throw new u({
    code:"restore-has-rows",pieces:[_(c)]})}async function le(t){let e=await t(`SELECT DISTINCT schema_name AS "schema", table_name AS "table", recovery['type'] AS type FROM sys.shards
         WHERE "primary" AND coalesce(partition_ident, '') = '' OR "primary" AND recovery['type'] = 'SNAPSHOT' ORDER BY 1, 2, 3`);return o=>e.filter(n=>p(n)===p(o)).map(({type:n})=>n)}async function hn(t,e){let o=await le(t),n=T(e).filter(r=>o(r).includes("EMPTY_STORE"));if(n.length>0)throw new u({code:"restore-tables-exist",tables:n.map(p)})}async function qe({sqlWithin:t}){let e=await re(t(ce));if(e)
    throw new d({code:"snapshot-running",snapshot:e})}var Be=async(t,e)=>(await k(t)).filter(({table:o})=>o.startsWith(e));async function wn(t,{pieces:e},o){let{sql:n}=t,r=t.sqlWithin(ce),a=e.some(({partition:i})=>i),c=(a?T(await J(n,e.map(i=>W(i,o)))):await Be(n,o)).map(({schema:i,table:m})=>({schema:i,table:m.slice(o.length)}));c.sort((i,m)=>Number(D(m))-Number(D(i))),a||await He(t,c);let l=await J(
    n,c);for(let i of c){let m=W(i,o);if(!l.includes(i)){await ae(r,m,i.table);continue}if(D(i)){await r(`ALTER CLUSTER SWAP TABLE ${S(m)} TO ${S(i)} WITH (drop_source = true)`);continue}await ie(r,m,i,!1);for(let f of e.filter(y=>p(y)===p(i)))await bt(r,W(f,o),i,!1,f);await Y(n,m)}}async function Sn(t,{snapshot:e,pieces:o,partitions:n},r){let a=new Set(n.map(p)),s=[];for(let c of T(o).filter(l=>a.has(
    p(l))))(await Et(t,W(c,r))).length>0&&s.push(c);if(e.kind!=="archive")return s.length>0?[{code:"restore-blocked",tables:s.map(p)}]:[];for(let c of s)await at(t,W(c,r));return[]}var Me=t=>T(t).map(e=>P(p(e)));async function me(t){let{value:e,version:o}=await C(t,R.restore);if(e)return;let n=await t.sql(`SELECT DISTINCT schema_name AS "schema", table_name AS "table" FROM sys.shards
         WHERE "primary" AND recovery['type'] <> 'SNAPSHOT' ORDER BY 1, 2`),r=(await k(t.sql)).filter(a=>!n.some(s=>_t(s,a)));await jt(t,{id:"",phase:"failed",snapshot:"",at:0,earlier:[],blank:!0,made:Me(r)},o)}async function yn(t,{prefix:e,made:o,had:n=[]}){let{sql:r}=t,a=(s,c)=>s.includes(P(p(c)));if(e){let s=T([...await k(r),...await nt(r)]).filter(({table:c})=>c.startsWith(e));s.length>0&&await qe(
    t);for(let c of s)await Y(r,c)}else if(o){let s=await k(r),c=new Set(s.map(p));for(let i of T(await nt(r)).filter(m=>!c.has(p(m))))a(o,i)&&await Y(r,i);let l=await le(r);for(let i of s.filter(m=>!a(n,m)))i.type!=="BASE TABLE"?await r(`DROP ${i.type==="VIEW"?"VIEW":"FOREIGN TABLE"} ${S(i)}`):a(o,i)&&!l(i).includes("EMPTY_STORE")&&await Y(r,i)}}async function st(t){let{value:e}=await C(t,R.recovery);return e?.cluster===t.clusterId?e:void 0}async function fe({sql:t}){return(await $t(t)).some(e=>e.startsWith(gt.restore))?(await t("SELECT name FROM sys.users WHERE name = 'system'")).length===0:!1}async function de(t){let e=await st(t);if(e||!t.config.backup)return e?.state??"free";let o=await Xt(t.sql)||await fe(t);return(await st(t))?.state??
    (o?"held":"free")}async function A(t,e,o){let{kube:n,config:r,clock:a,clusterId:s}=t,{value:c,version:l}=await C(t,R.recovery),i=JSON.stringify({cluster:s,state:e,remarks:o,at:e==="free"?a.now():void 0});c?.cluster===s&&(c.state==="free"||JSON.stringify(c)===i)||await n.patch("ConfigMap",r.stateConfigMap,{metadata:{resourceVersion:l,annotations:{[R.recovery]:i}},data:{[Pt]:e==="held"?"true":null}})}
    var ue=({request:t,own:e},o)=>!yt(t)||e===!0&&o.some(({name:n,kind:r})=>n===t.snapshot&&(r==="safety"||r==="archive"));function Ye(t,e,o){let{request:n,own:r}=t;if(ue(t,e))return"partial";if(r&&n.snapshot==="latest")return;let a=V(n.snapshot),s=c=>{let l=e.filter(({kind:i,cluster:m})=>i==="entry"&&m===c.cluster);return l.length>0?l.some(({label:i})=>i===B(n)):c.cluster!==a?.cluster&&c.time>(a?.time??
    0)};return o.filter(N).some(s)?"spent":void 0}function pe({config:t,clusterId:e},o,n){let r=[...t.systemPassword.generated?["system"]:[],...t.principals.flatMap(({name:l,generate:i})=>i?l:[])],a=r.length>0?[{code:"passwords-renewed",users:r}]:[],s=o.find(({name:l})=>l===n);if(s?.lacks==="tables"){let l=o.find(i=>i.cluster===s.cluster&&Q(i));a.unshift({code:"restored-incomplete",snapshot:n,whole:l?.
    name})}let[c]=n==="latest"?St(o,g(e)):[];return c?.lacks==="tables"?[{code:"newer-incomplete",snapshot:c.name},...a]:a}async function Ge(t,{store:e}){return Ht(t,e,"history").catch(o=>{let n=o instanceof $?o.reason:void 0;throw!n||!("store"in n&&"detail"in n)?o:new d({code:"store-unknown",store:n.store,detail:n.detail})})}async function Ln(t){let{backup:e,restore:o}=t.config,n=await de(t);if(n==="\
    free")return;if(!e)return A(t,"free");!await st(t)&&await fe(t)&&await me(t),n==="held"&&await A(t,"held");let r=await Ge(t,e),a=r.filter(l=>(N(l)||l.kind==="other")&&(q(l)||I(l))),[s]=a;if(a.some(({cluster:l})=>l===g(t.clusterId)))return A(t,"free");if(!s){let l=({kind:i,label:m})=>i==="entry"&&m===B(o?.request);return o&&ue(o,r)&&r.some(l)&&await Vt(t),A(t,"free")}let c=o&&Ye(o,r,a);if(o&&!c){let l=o.
    own&&pe(t,r,o.request.snapshot);return A(t,"requested",l)}if(e.ifLost)return A(t,"automatic",pe(t,r,"latest"));throw await A(t,"held"),new u(o&&c?{code:"request-unfit",newest:s.name,snapshot:o.request.snapshot,why:c}:{code:"backups-found",store:xt(e.store),newest:s.name})}var xn=({store:t})=>({store:t,request:{snapshot:"latest",type:"all",tables:[],sections:[],partitions:[]},implied:!0,own:!0});async function $n(t){
    let{remarks:e}=await st(t)??{};return await A(t,"free",e),e}async function Fn(t){return await de(t)==="free"?Kt(t):"blank"}var Ue=30,je=2;async function Mn(t){let e={code:"cluster-unreachable",detail:"no pod is running"};for(let o of await t.routes(t)){let n=a=>Tt(s=>o(s,a)),r=n(Ue);try{let a=await kt(t.config.sql.via==="exec"?r:n(je));if(a&&!await At(r))return{...t,sql:r,sqlWithin:n,clusterId:a};e={code:a?"state-not-recovered":"no-master"}}catch(a){e={code:"cluster-unreachable",detail:L(a)}}}throw new d(e)}export{Jt as a,Qt as b,ao as c,Zt as d,Re as e,Oe as f,Pe as g,so as h,io as i,co as j,te as k,ee as l,Xo as m,W as n,Ko as o,yt as p,qo as q,He as r,le as s,hn as t,wn as u,Sn as v,Me as w,yn as x,de as y,Ln as z,xn as A,$n as B,Fn as C,Mn as D};
  chunk-ELMGDBQG.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{e as f}from"./chunk-7O6H4K34.mjs";var te={http:4200,transport:4300,postgres:5432,control:5050,metrics:7071};var oe={dataNodes:"CRATE_DATA_NODES",dataMajority:"CRATE_DATA_MAJORITY",initialMasters:"CRATE_INITIAL_MASTERS"};var re="CRATE_CLUSTER_ID",b={converge:"cloud.crate.io/last-converge",backup:"cloud.crate.io/last-backup",goodBackup:"cloud.crate.io/last-good-backup",lifecycle:"cloud.crate.io/last-lifecycle",recovery:"cloud.crate.io/recovery",restore:"cloud.crate.io/restore",rollout:"cloud.crate.io/last-rollout",turn:"cloud.crate.io/turn"},ne="timeout-seconds",se="config.json",ae=2,ie={backup:"cdk8s_backup_",history:"\
    cdk8s_history_",restore:"cdk8s_restore_"},de="cloud.crate.io/rotated-for",le={name:"cloud.crate.io/cluster",namespace:"cloud.crate.io/cluster-namespace"};var $={DEBUG:0,INFO:1,WARN:2,WARNING:2,ERROR:3,CRITICAL:3},U=$[process.env.LOG_LEVEL?.toUpperCase()??""]??1;function h(e){return $[e]<U?()=>{}:t=>{process.stdout.write(`${new Date().toISOString()} ${e} ${t}
    `)}}var pe={debug:h("DEBUG"),info:h("INFO"),warn:h("WARNING"),error:h("ERROR")},w=e=>e instanceof Error?e.message:String(e);var ue=({table:e})=>e.join("."),ge=e=>e?.dryRun?void 0:e?.steps.find(({drop:t})=>t),me=e=>!/^([0-4]\.|5\.([0-8]\.|9\.\d\b|10\.0\b))/.test(e),R=["move","replicas","optimize","archive","drop"],ye="cloud.crate.io/lifecycle-tables";var r=e=>e.slice(0,20).join(", ")+(e.length>20?" and more":"");var l=({type:e,place:t,secret:o})=>`the ${e} store ${o?`named in the Secret ${o}`:t}`,k="Open what is closed. For a lost shard, bring its node back, or run: cdk8s-cratedb restore --missing",j="To start afresh and leave them as they are, give spec.backups another basePath.",v={"store-unusable":({store:e,detail:t})=>`${l(e)} cannot be used. Check its address, that it exists and has room, and the cre\
    dentials. CrateDB says: ${t}`,"store-slow":({store:e,detail:t})=>`${l(e)} takes too long to list its snapshots (${t}). Drop some of them. A sidecar of release 0.1.0 waits only 30 s, until its pod restarts.`,"list-unreadable":({store:e,detail:t})=>`the list of clusters in the folder _clusters of ${l(e)} cannot be read, and holds no data. Delete that folder, and the next backup writes it again. Crat\
    eDB says: ${t}`,"repository-in-use":({repository:e,detail:t})=>`the repository ${e} is still in use: ${t}`,"backups-removed":()=>"the cluster has no backups any more","snapshot-running":({snapshot:e})=>`the snapshot ${e} is being taken`,"snapshots-busy":()=>"another snapshot is being taken or deleted","snapshot-taken":({snapshot:e})=>e,"snapshot-incomplete":({snapshot:e,state:t,detail:o})=>`the sn\
    apshot ${e} is ${t}, so nothing was deleted. ${o}`.trim(),"primaries-awaited":({tables:e})=>`${r(e)} lacks a primary shard, which may yet come back`,"primaries-missing":({tables:e})=>`no snapshot was taken and none deleted, because ${r(e)||"a table"} lacks a primary shard. Bring its node back, or run: cdk8s-cratedb restore --missing`,"backup-incomplete":({snapshot:e,tables:t})=>`${e} is incomplete\
    . It lacks users, views and functions, and what is closed or has lost a shard of ${r(t)}. ${k}`,"tables-unreadable":({tables:e})=>`no snapshot can be taken of ${r(e)}, which is closed or has lost a shard. ${k}`,"blob-tables-skipped":({tables:e})=>`${r(e)} ${e.length===1?"is":"are"} not in the snapshot, because CrateDB leaves blob tables out. Copy the blobs in another way, and say so with backups.s\
    kipBlobTables: true.`,"snapshots-unreadable":({snapshots:e})=>`the details of ${r(e)} cannot be read, so retention neither counts nor deletes them. If that lasts, remove them with DROP SNAPSHOT.`,"snapshot-not-found":({snapshot:e,tables:t,newest:o})=>`the store has no good snapshot "${e}"${t.length>0?` that holds ${r(t)}`:""}. `+(o.length>0?`Its newest are ${r(o.map(({name:n,state:s})=>`${n} (${s}\
    )`))}.`:"It is empty; check its address and basePath."),"latest-unknown":({snapshots:e,readable:t})=>`the details of ${r(e)} cannot be read, so the newest backup is not known. Repair the store${t?`, or name ${t} in place of "latest"`:", or name a snapshot"}.`,"histories-overlap":({snapshots:e})=>`two clusters have backed up to this store during the same time, so "latest" could mean either. Their n\
    ewest backups are ${r(e)}. Give the name of the one that you want.`,"backups-found":({store:e,newest:t})=>`this cluster is blank, and ${l(e)} holds another cluster's backups, of which the newest is ${t}. No user, table or backup is made until you choose. To bring the data back, set cluster.restoreSnapshot: {snapshot: latest}. ${j}`,"request-unfit":({newest:e,snapshot:t,why:o})=>`this cluster is bl\
    ank, and its store holds another cluster's backups, of which the newest is ${e}. The file's request to restore "${t}" does not run, because ${o==="spent"?"an earlier cluster has had it":"it leaves out tables"}. To bring all data back, set cluster.restoreSnapshot: {snapshot: latest}. To run the request as it is, give spec.backups another basePath, and keep the present one under restoreSnapshot.`,"s\
    tore-unknown":({store:e,detail:t})=>`this cluster is blank, and ${l(e)} cannot be read, so it may hold the backups of a lost cluster. No user or table is made until it can. Check its address, that it exists, and the credentials. If only its folder _clusters is damaged, give spec.backups another basePath, and restoreSnapshot the lost cluster's own folder. CrateDB says: ${t}`,"store-first":()=>"this\
     blank cluster is held back until converge has found its store empty, or has restored from it","passwords-renewed":({users:e})=>`the generated passwords of ${r(e)} are new if their Secrets were lost with the cluster. Restart the clients that have read the old ones.`,"restored-incomplete":({snapshot:e,whole:t})=>`${e} is incomplete, so the tables and partitions that were closed or had lost a shard \
    have not come back.${t?` To get them from the last whole backup, run: cdk8s-cratedb restore --snapshot ${t} --table TABLE`:""}`,"newer-incomplete":({snapshot:e})=>`the newer backup ${e} was passed over, because it is incomplete. To get a table's newer rows from it, run: cdk8s-cratedb restore --snapshot ${e} --table TABLE`};var S={"drain-moving":({nodes:e,shards:t})=>`${t} shard(s) left on ${r(e)}`,"drain-paused":({nodes:e})=>`the drain of ${r(e)} goes on when the node that is restarting is back`,"drain-needs-nodes":({nodes:e})=>`${r(e)} must join before the drain can finish`,"drain-stuck":({nodes:e,tables:t,detail:o})=>`${r(e)} cannot be emptied: no other node takes the shards of ${r(t)}. CrateDB says: ${o}. Lower n\
    umber_of_replicas of those tables, make room on the other nodes, or remove drain.`,"drain-overridden":({nodes:e,tables:t})=>`${r(e)} cannot be emptied and kept empty: ${r(t)} has routing.allocation settings that override a drain. Reset its require, include and exclude._name; an exclude by another attribute can stay.`,drained:({nodes:e})=>`${r(e)} empty`,"nodes-stopping":({nodes:e})=>`${r(e)} still\
     stopping`};var u=(e,t,o)=>`${e} ${e===1?t:o}`,K={memory:"limits.memory",heap:"limits.memory or heap",disk:"disk.size"},x={"drill-starting":()=>"starting the throw-away node and reading the store","drill-restoring":({snapshot:e})=>`restoring ${e}`,"drill-querying":({snapshot:e})=>`running the queries on ${e}`,"drill-passed":({snapshot:e,tables:t,queries:o})=>`restored ${u(t,"table","tables")} from ${e}, and ${u(
    o,"query","queries")} returned true`,"drill-removed":()=>"the cluster has no drill any more","drill-no-backup":()=>"the store holds no good backup of this cluster. Take one, and run the drill again.","drill-unreadable":({snapshot:e})=>`the newest backup, ${e}, is not in the store or cannot be read. Check the store and the drill's credentials, and take another backup.`,"drill-snapshot-gone":({snapshot:e})=>`${e}\
     was deleted from the store during the drill. Run it again.`,"drill-tables-missing":({snapshot:e,tables:t})=>`${e} does not bring back ${r(t)}`,"drill-shards-failed":({snapshot:e,tables:t,detail:o})=>`${r(t)} cannot be restored from ${e}. CrateDB says: ${o}`,"drill-rows-lost":({snapshot:e,tables:t})=>`${r(t)} came back empty from ${e}, and held rows when that backup began. Take another backup, and\
     run the drill again.`,"drill-tables-emptied":({snapshot:e,tables:t})=>`${r(t)} came back empty from ${e}, and held rows in the last drill. If that is meant, run the drill again. Otherwise restore the rows from an older snapshot.`,"drill-stalled":({snapshot:e,tables:t})=>`${r(t)} cannot be restored from ${e}. CrateDB does not begin, which happens when a shard's list of files is missing or damaged.`,
    "drill-query-untrue":({position:e,query:t,answer:o})=>`query ${e} returned ${o}, not true: ${t}`,"drill-query-refused":({position:e,query:t,detail:o})=>`query ${e} failed: ${t}. CrateDB says: ${o}`,"drill-out-of":({resource:e})=>`the throw-away node ran out of ${e==="disk"?"disk space":e}. Raise ${K[e]} under backups.drill.resources, or list fewer tables.`,"drill-node-ended":({detail:e})=>`the thr\
    ow-away node has stopped: ${e}`,"drill-timeout":({minutes:e})=>`it did not end within ${u(e,"minute","minutes")}. Raise backups.drill.timeoutMinutes or its resources, or list fewer tables.`};var F={move:["to move","moved"],replicas:["to get other replicas","given other replicas"],optimize:["to optimize","optimized"],archive:["to archive","archived"],drop:["to drop","dropped"]},E=(e,t)=>R.flatMap(o=>e[o]?`${e[o]} ${F[o][t]}`:[]).join(", "),Y=e=>E(e,1);function z(e){let{partitions:t,dryRun:o,due:n,dropping:s,closed:d,ageless:c,misdated:p,unread:a,snapshot:y}=e;if(t===void 0)return"the t\
    able does not exist";let G=s?` (the periods that begin from ${s[0]} to ${s[1]})`:"";return[`${t} partition(s)`,`${o?"dry run, ":""}${E(n,0)||"nothing due"}${G}`,...d?[`${d} left alone because closed`]:[],...c?[`${c} left alone because NULL`]:[],...p?[`${p} kept because dated before 1971`]:[],...a?[`${a.partitions} kept for the schedule ${a.schedules.join(" and ")}`]:[],...y?[`saved before its firs\
    t drop in ${y}`]:[]].join(", ")}var T={"table-tended":e=>`${e.table}: ${[Y(e.done),z(e)].filter(Boolean).join(", now ")}`,"not-partitioned-by":({table:e,column:t,columns:o})=>`${e} is left alone, because it is not partitioned by ${t}. `+(o.length>0?`Its partition columns are ${o.join(", ")}.`:"It has no partitions."),"period-unknown":({table:e,column:t,detail:o})=>`${e} is left alone, because the \
    period of ${t} cannot be told. It must be a timestamp that is generated as date_trunc('day', ts), with any unit, from a timestamp column. It is: ${o}`,"lifecycle-after-restore":()=>"no partition is touched until the restore has succeeded","backup-first":()=>"a backup that is waiting goes first","more-due":({table:e})=>`more partitions of ${e} are due`,"archive-incomplete":({table:e,snapshot:t,detail:o})=>`\
    the archive ${t} is not whole, so its partitions of ${e} were not dropped: ${o}`,"archive-reading":({snapshot:e})=>`${e??"an archive"} is being read back`,"archive-damaged":({table:e,snapshot:t,detail:o})=>`the archive ${t} cannot be restored, so its partitions of ${e} were not dropped. Files of the store are missing or damaged, and backups share them. Put them back, or give backups another basePa\
    th, where all is written afresh. The cause: ${o}`,"archive-unplaced":({table:e,snapshot:t,detail:o})=>`the archive ${t} cannot be read back, so its partitions of ${e} were not dropped. That needs a place for a second copy of one partition. Grow the disks, raise cluster.max_shards_per_node, or reset the routing.allocation setting that no node meets. CrateDB says: ${o}`,"archive-needs-upgrade":({node:e})=>`\
    nothing is archived until ${e} runs CrateDB 5.9.10, or 5.10.1 or later, which can read an archive back`,"rule-table-gone":({table:e})=>`${e} no longer exists, so its rule does nothing. If it was renamed, give the rule the new name. Otherwise remove the rule.`,"roll-up-running":({schedule:e})=>`the schedule ${e}, which is running, goes first`,"archive-unsettled":({table:e})=>`a partition of ${e} is\
     not archived yet, because it is still being written to`,"tier-absent":({table:e,group:t})=>`no partition of ${e} is sent to the group ${t}, because none of its nodes can take shards`,"partitions-moving":({table:e,partitions:t})=>`${t} partition(s) of ${e} are moving`,"move-stuck":({table:e,detail:t})=>`partitions of ${e} cannot move. Give their group more nodes or room, or lower replicas. CrateDB\
     says: ${t}`,"move-overridden":({table:e,attribute:t})=>`partitions of ${e} do not move, because its routing.allocation.require or include of ${t} overrides the move. Reset that setting, or use exclude in its place.`,optimizing:({table:e})=>`${e} waits for a partition to be optimized`};var g=(e,t)=>`add {id: ${e}, as: ${t}} to migrations.resolve`,V=e=>/^[\w.]+$/.test(e)?e:`'${e.replaceAll("'","'\\''")}'`,C=e=>e?`Look at the database. Then ${g(e,"done")} to go on after it, or the same with "as: retry" to send it again.`:"The next run starts afresh.",A={migrated:({version:e})=>`at version ${e}`,"statement-running":({place:e})=>`the statement at ${e} is running`,"statement-next":({
    place:e})=>`the statement at ${e} is next`,"statement-failed":({place:e,id:t,detail:o})=>`the statement at ${e} failed (${o}). Rows that it has written stay. ${C(t)}${t?" A corrected statement runs without either.":""}`,"statement-unknown":({place:e,id:t})=>`the statement at ${e} was started, and may have done all, some or none of its work. ${C(t)}`,"assertion-failed":({place:e,detail:t})=>`the as\
    sertion at ${e} does not hold (${t}). Each later run checks it again.`,"name-of-table":({place:e,table:t})=>`the statement at ${e} is not sent, because it would take the name of the table ${t}. Correct the statement, or rename that table.`,"function-kept":({place:e,detail:t})=>`the function at ${e} keeps its old body. This CrateDB replaces a function only if it can be dropped first (${t}). Give th\
    e new function another name.`,"rows-unreachable":({place:e,tables:t})=>`the statement at ${e} is not sent, because ${t.join(", ")} lacks a shard, whose rows it could miss. Bring that shard's node back, or run: cdk8s-cratedb restore --missing`,"count-failed":({place:e,detail:t})=>`the rows of the statement at ${e} cannot be counted (${t}), so it is not sent. Correct the statement or those rows. Eac\
    h later run tries again.`,"rows-unconfirmed":({place:e,detail:t})=>`nothing confirms that the statement at ${e} skipped no row (${t}). An assertion after it can.`,"statement-saved":({place:e,snapshot:t,tables:o})=>`to get back the rows from before the statement at ${e}, run ${o.map(n=>`restore --table ${V(n)} --snapshot ${t}`).join(" and ")}${o.length<10?"":", and likewise for any other table of t\
    hat snapshot"}`,"migration-changed":({file:e,id:t})=>`${e} differs from what has run under its version. Put it back, and write the change as a new file. To count it as applied as it stands, ${g(t,"done")}.`,"migration-out-of-order":({file:e,id:t,version:o})=>`${e} has statements that have not run, but version ${o} has. Move them to a new last file. To count the file as applied, ${g(t,"done")}.`,"b\
    aseline-needed":({tables:e})=>`there are tables, such as ${e.join(", ")}, and no ledger says which migrations they have had. Set migrations.baseline to the version of the last one, or to 0 for none.`,"baseline-spent":()=>"the ledger has begun, so remove migrations.baseline. After a restore of tables alone, it would run old files again.","owns-views":({name:e,views:t})=>`the user ${e} has lost its \
    password, and may only read. It stays because a view works with its owner's privileges. Drop ${t.join(", ")}, or create each again in a migration with CREATE OR REPLACE VIEW. A later run then drops the user.`,"sql-login-refused":({detail:e})=>`the user cdk8s_sql cannot log in on its node's loopback (${e}). Check your auth.host_based settings.`,"sidecar-too-old":()=>"a sidecar of release 0.1.0 cann\
    ot run SQL as another user, so its pod has to restart first","sql-after-restore":()=>"the restore has to succeed first","migrations-first":()=>"the migrations have to finish first","schedule-removed":()=>"the cluster no longer has this schedule","schedule-ran":({rows:e})=>`${e} row(s) written`};var O={"restore-first":()=>"the restore into this blank cluster has to succeed first","restore-claimed":()=>"another run is starting the restore","restore-running":({snapshot:e})=>`restoring ${e}`,"restore-copying":({table:e})=>`copying the restored rows into ${e}`,restored:({snapshot:e})=>`restored ${e}`,"restore-spent":({snapshot:e})=>`the request to restore "${e}" has already run on this cluste\
    r or on one before it, and does not run again. To restore again, name another snapshot.`,"restore-closed":({snapshot:e,detail:t})=>`the request to restore "${e}" has failed, and does not run again by itself. To try again, change it, or apply the file once without restoreSnapshot and then with it.${t&&` It failed because: ${t}`}`,"restore-would-overwrite":({table:e})=>`the snapshot has a foreign ta\
    ble or a view named ${e}, and CrateDB would write it over what has that name now. Name a newer snapshot, or give ${e} another name with ALTER TABLE \u2026 RENAME TO until the restore is done.`,"restore-tables-exist":({tables:e})=>`${r(e)} already exist, and a restore never overwrites a table. List the others under tables, give these another name with ALTER TABLE \u2026 RENAME TO, or use the restore com\
    mand, which restores a table beside the live one.`,"restore-has-rows":({pieces:e})=>`${r(e)} has rows, and a restore never overwrites those. The restore command replaces a partition that has lost a shard, and with --as it restores any partition into a table of its own.`,"restore-columns":({table:e,columns:t})=>t.length>0?`${e} is partitioned by ${t.join(", ")}. Give a value for each of those colum\
    ns, in that order.`:`${e} is not partitioned.`,"restore-incomplete":({tables:e,detail:t})=>`${r(e)} did not come back whole: ${t.replace(/\.$/,"")}. ${/routing\.allocation\.(require|include|exclude)/.test(t)?"A table is pinned to nodes that this cluster does not have. Add a group of that name, and restore again.":/watermark|No space left/.test(t)?"The disks need more room. Grow them with growTo, a\
    nd restore again.":"Repair the store and restore again, or name another snapshot."}`,"restore-rows-refused":({table:e,wanted:t,found:o})=>`only ${o} of ${t} restored rows fit the columns and constraints that ${e} has now. With --as, the restore command brings them all back into a table of their own.`,"restore-functions-missing":({functions:e})=>`a restored table calls ${r(e)}, which neither the cl\
    uster nor the snapshot has. Run CREATE FUNCTION for that, and restore again.`,"restore-blocked":({tables:e})=>`writes to ${r(e)} are blocked, in the table or in some of its partitions. To allow them: ALTER TABLE \u2026 SET ("blocks.write" = false).`,"restore-archive-ruled":({table:e})=>`the lifecycle rule of ${e} would drop the archive's partitions again. The restore command brings an archive back\
     under a name of its own.`,"restore-tables-only":({snapshot:e})=>`${e} holds only tables, and no users, settings, views or functions.`,"restore-left-out":({section:e})=>`the cluster has ${e} of its own, so those of the snapshot were left out. To replace them, restore with sections: [${e}].`};var D=e=>({"rollout-unapplied":({statefulSet:t})=>`the StatefulSet ${t} is not yet that of this commit`,"rollout-replacing":({pod:t,left:o,broken:n})=>`replacing ${t}${n?", which an earlier commit broke":""}, with ${o} more to go`,"rollout-window":({window:{cron:t,timeZone:o},opens:n})=>`the rollout window ("${t}" in ${o}) is closed${n?` until ${n}`:""}`,"rollout-nodes-down":({nodes:t})=>`${e(t)} \
    must be in the cluster and ready first`,"rollout-scaling":({statefulSet:t})=>`the surplus pods of ${t} must stop first`,"rollout-red":({tables:t})=>`no node stops while ${e(t)} lacks a primary shard`,"rollout-recovering":()=>"no node stops while shards are recovering","rollout-only-copy":({node:t,tables:o})=>`${t} is next, but has the only started copy of a shard of ${e(o)}. Give the replicas a no\
    de, or lower number_of_replicas.`,"rollout-draining":({node:t})=>`${t} is next, but its drain has not finished`,"rollout-disks-full":({nodes:t})=>`no node stops while a disk of ${e(t)} is above a watermark, where it would get no replicas back. Free some space, or set growTo.`,"rollout-budget":({pod:t})=>`${t} is next, but a disruption budget does not allow that now`,"rollout-downgrade":({nodes:t,to:o})=>`${e(
    t)} already ran a newer minor version, whose disks ${o} cannot read. No pod was replaced; set the version back.`,"rollout-unreplicated":({tables:t})=>`there are no replicas of ${e(t)}, so a part of each is away while its node restarts`,"upgrade-skips":({from:t,to:o})=>`a node still runs ${t}, and ${o} is not the next minor version`,"upgrade-old-tables":({to:t,tables:o})=>`${t} cannot read ${e(o)},\
     created two major versions earlier. Copy the rows into new tables, and drop the old ones.`,"upgrade-refused":({from:t,to:o,reason:n})=>`the upgrade from ${t} to ${o} is refused: ${n}`});var _={"grant-waiting":({relations:e})=>`no grants yet on ${r(e)}, which do not exist; a later run adds them`,"grant-denied":({name:e,privileges:t})=>`${e} is not granted ${r(t)}, because a DENY forbids it. To lift the DENY, REVOKE that privilege by SQL.`,"change-refused":({name:e,change:t,detail:o})=>`CrateDB refuses to ${t} for ${e}: ${o}`,"name-taken":({name:e,existing:t})=>`${e} exists as a ${t}\
    . Drop it, or give the ${t==="user"?"role":"user"} another name.`,"not-dropped":({name:e,kind:t,detail:o})=>`the ${t} ${e} has lost all access, and a later run drops it once CrateDB allows that: ${o}`,"connection-unwritable":({name:e,secret:t,detail:o})=>`the connection Secret ${t} of ${e} cannot be written. Check that its namespace exists, and that the Secret, Role and RoleBinding of the manifest\
    s were applied there. Kubernetes says: ${o}`,"connection-foreign":({name:e,secret:t})=>`the connection Secret ${t} of ${e} is left alone, because its labels do not name this cluster. If another cluster renders it too, give each its own name. Otherwise apply the manifests again.`};var J={"secret-missing":({name:e,key:t})=>`the Secret ${e} ${t?`has no value under "${t}"`:"does not exist"}`,"object-missing":({kind:e,name:t})=>`the ${e} ${t} does not exist`,"api-refused":({detail:e})=>e,"sql-refused":({detail:e})=>e,unexpected:({detail:e})=>e,"turn-taken":({by:e})=>`${e?`a ${e} task`:"a statement of another task"} has to finish first`,"config-changed":()=>"the configuration ha\
    s changed","dns-failed":({host:e,detail:t})=>`the cluster is not available: ${e} has no address (${t}). Either no pod is running, or the name cannot be looked up.`,"cluster-unreachable":({detail:e})=>`the cluster is not available: ${e}`,"no-master":()=>"the cluster is not available: it has no master","state-not-recovered":()=>"the cluster is not available: it waits for its data nodes","claim-unbou\
    nd":({claim:e})=>`the claim ${e} is not bound`,"class-cannot-expand":({claim:e,size:t,storageClass:o})=>`the claim ${e} cannot grow to ${t}: its storage class "${o}" cannot expand. Set allowVolumeExpansion on the class, or remove growTo.`,"claim-refused":({claim:e,size:t,detail:o})=>`the claim ${e} cannot grow to ${t}: ${o}`,..._,...S,...v,...O,...x,...D(r),...T,...A};function m(e){let t=J[e.code];
    return t?t(e):JSON.stringify(e)}var I=e=>e.flatMap(({step:t,reasons:o})=>o.map(n=>`${t}: ${m(n)}`));var i=class extends Error{reason;tries;constructor(t,o){super(m(t)),this.reason=t,this.tries=o}},L=class extends i{constructor(t){super(t,1/0)}},N=class extends i{constructor(t){super(t,1)}},B=class extends i{constructor(t){super(t,5)}},H=15,Q=({code:e})=>String(e).startsWith("4")?3:7;function P(e){return e instanceof i?[e]:e instanceof AggregateError?e.errors.flatMap(P):e instanceof f?[new i({code:"\
    sql-refused",detail:e.message},Q(e))]:[new i({code:"unexpected",detail:w(e)},H)]}var X=3,W=class{setbacks=[];async run(t){try{return await t(),!0}catch(o){return this.setbacks.push(...P(o)),this.setbacks.filter(({reason:n})=>n.code==="unexpected").length>=X&&this.finish(),!1}}finish(){if(this.setbacks.length>0)throw new AggregateError(this.setbacks)}};var ze="CRATE_HELD";var M=(e,t)=>`CRATE_${e}_${t}`.toUpperCase();function q(e,t){let[o,n]=[M(e,"failed"),M(e,"waiting")];return{data:t==="waiting"?{[n]:"true"}:{[n]:null,[o]:t==="failed"?"true":null}}}var Z=50,ee=600,Xe=500;function Ze({kube:e,config:t},o,n,s){return e.patch("ConfigMap",t.stateConfigMap,{metadata:{resourceVersion:s,annotations:{[o]:n&&JSON.stringify(n)}}})}function et({kube:e,config:t},o,n){return e.patch("ConfigMap",t.stateConfigMap,{metadata:{annotations:{[b[o]]:JSON.stringify(n)}},...q(o,n.result)})}async function tt({kube:e,config:t},o){let{metadata:n}=await e.get("ConfigMa\
    p",t.stateConfigMap),s=n.annotations?.[o];return{value:s?JSON.parse(s):void 0,version:n.resourceVersion}}function ot({kube:e,config:t,clock:o},n,s){let d=JSON.parse(JSON.stringify(s),(p,a)=>p==="detail"?e.redacted(String(a)).replace(/\s+/g," ").slice(0,ee):Array.isArray(a)?a.slice(0,Z):a),c=new Date(o.now()).toISOString();return{result:n,message:I(d).join(`
    `),revision:t.revision,at:c,steps:d}}export{te as a,oe as b,re as c,b as d,ne as e,se as f,ae as g,ie as h,de as i,le as j,pe as k,w as l,ue as m,ge as n,me as o,R as p,ye as q,m as r,i as s,L as t,N as u,B as v,H as w,Q as x,P as y,W as z,ze as A,M as B,Xe as C,Ze as D,et as E,tt as F,ot as G};
  chunk-KWKRB3MW.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{g as it,i as at}from"./chunk-RIPFL2PT.mjs";import{a as ot}from"./chunk-CEWVX6C5.mjs";import{g as B,p as y,q as O,u as M,v as T}from"./chunk-LUOTT2FZ.mjs";import{k as C,l as I,m as et,s as rt,t as R,u as b,v as S}from"./chunk-ELMGDBQG.mjs";import{d as _,e as A,g as w,i as q,k as nt}from"./chunk-7O6H4K34.mjs";var h=`${O}.ledger`,W=["series","step","attempt","checksum","state","place","ticket","expects","writes","snapshot","saved"],st=`SELECT *, now()::BIGINT - ended::BIGINT AS age FROM ${h}`,$=({series:t,step:e,attempt:n})=>`${t}/${e}/${n}`;async function ct(t){await t(`CREATE TABLE IF NOT EXISTS ${h} (id TEXT PRIMARY KEY, series TEXT, step INT, attempt INT, checksum TEXT,
         state TEXT, place TEXT, ticket TEXT, expects TEXT, writes TEXT, answer TEXT, row_count BIGINT, error TEXT,
         started TIMESTAMPTZ DEFAULT now(), ended TIMESTAMPTZ) CLUSTERED INTO 1 SHARDS`);let[e]=await t("SELECT 1 FROM information_schema.columns WHERE table_schema = ? AND table_name = 'ledger' AND column_name = 'saved'",[O]);e||await t(`ALTER TABLE ${h} ADD COLUMN snapshot TEXT, ADD COLUMN saved TEXT[]`)}var kt=q(_.relationUnknown,_.schemaUnknown);function G(t,e){return t(`REFRESH TABLE ${h}`).then(
    ()=>t(`${st} WHERE series LIKE ? ORDER BY attempt, id`,[e])).catch(kt)}var x=async(t,e)=>(await t(`${st} WHERE id = ?`,[$(e)]))[0]??e;async function v(t,e){return(await t(`INSERT INTO ${h} (id, ${W.join(", ")}) VALUES (?${", ?".repeat(W.length)}) ON CONFLICT DO NOTHING RETURNING id`,[$(e),...W.map(r=>e[r]??null)])).length>0}var mt=(t,e,{state:n,row_count:r,error:o})=>t(`UPDATE ${h} SET state = ?, \
    row_count = ?, error = ?, answer = NULL, ended = now() WHERE id = ?`,[n,r??null,o??null,$(e)]),L=(t,e)=>t(`DELETE FROM ${h} WHERE id = ?`,[$(e)]);var ut="dropped";async function lt(t,e){return(await t(`SELECT specific_name FROM information_schema.routines WHERE routine_schema = ? AND routine_name = ?
         GROUP BY 1 HAVING count(*) > 1 ORDER BY 1`,e)).length>0}async function dt(t,{place:e},n){let{path:r,replaces:o}=n.defines;if(!(!o||!await lt(t,r)))return await t(`DROP FUNCTION IF EXISTS ${n.sql.slice(o[0],o[1])}`).catch(i=>{throw i instanceof A?new S({code:"function-kept",place:e,detail:i.message}):i}),ut}async function ft(t,e,{defines:n}){if(!(!n||e.expects===ut||!await lt(t,n.path)))return n.
    replaces?{state:"void"}:{state:"failed",error:"the function exists, and keeps its old body. Write CREATE OR REPLACE FUNCTION"}}var Et=({ticket:t})=>`${nt} ${t} */`,Ct=10;async function F({sqlWithin:t},e,n,r){await t(Ct)(`UPDATE ${h} SET answer = $2, ended = now() WHERE id = $1`,[$(n)],{...e,stmt:`${Et(n)} ${r}`}).catch(o=>C.info(`No answer yet to the statement at ${n.place}: ${I(o)}`))}var N=({expects:t})=>t==="true",It=/^(password authentication failed|No valid auth\.host_based)/,qt=1e3;function X(t){try{return JSON.parse(
    t)}catch{return t.startsWith('{"error"')?{error:{message:t}}:void 0}}var D=(t,e)=>({state:N(t)?"void":"failed",error:e.slice(0,qt)}),j=({answer:t})=>Buffer.from(t??"","base64").toString();function pt(t){let e=j(t);if(It.test(e))return{state:"void",error:e.trim()};let{error:n,rows:r,rowcount:o}=X(e)??{};if(n)return D(t,n.message);if(N(t)&&e!==""){let i=r?JSON.stringify(r):"many rows";return i==="[[\
    true]]"?{state:"done",row_count:1}:D(t,`it returned ${i}`)}if(o!==void 0)return Number(t.expects)>0&&o!==Number(t.expects)?{...D(t,`it wrote ${o} of its ${t.expects} rows`),row_count:o}:{state:"done",row_count:o}}var wt=(t,e,n)=>t(`${e} WHERE username = ? AND stmt LIKE ?`,[y,`${Et(n)}%`]);async function P(t,e){if(!e.answer&&(await wt(t,"SELECT id FROM sys.jobs",e)).length>0)throw new R({code:"stat\
    ement-running",place:e.place})}async function yt(t,e){let n=pt(await x(t,e));if(n)return n;await P(t,e);let[r]=await wt(t,"SELECT error FROM sys.jobs_log",e),o=pt(await x(t,e));return o||(r?.error?D(e,r.error):N(e)?{state:"void"}:r&&!e.expects?{state:"done"}:void 0)}async function Q(t){return(await t(`SELECT [table_schema, table_name] AS path FROM information_schema.tables WHERE table_type = 'BASE TABLE'
         AND table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', ?) ORDER BY table_schema, table_name`,[O])).map(({path:n})=>n)}var H=(t,e)=>t(`REFRESH TABLE ${e}`).catch(n=>{if(!(n instanceof A&&String(n.code).startsWith("4")))throw n});async function Y(t,e){return(await t("SELECT 1 FROM information_schema.tables WHERE table_schema = ? AND table_name = ? AND table_type != 'VIEW'",e)).length>
    0}async function St(t,{place:e},{takes:n}){if(n&&await Y(t,n))throw new b({code:"name-of-table",place:e,table:n.join(".")})}async function gt(t,{series:e,step:n,checksum:r},{risks:o,spares:i}){let{sql:a,config:m}=t;if(!o||!m.backup)return{};let u=(await Q(a)).filter(s=>s[0]!=="blob"&&o.some(f=>f.every((E,p)=>E===s[p]))),l=`${e}-${n}-${r.slice(0,4)}`.toLowerCase().replaceAll(".","_");if(u.length===
    0)return{};let c=await at(t,l,u,{partly:i}).catch(s=>{if(!(i&&s instanceof rt&&s.reason.code==="tables-unreadable"))throw s}),d=s=>/^[a-z_][a-z\d_]*$/.test(s)?s:w(s);return c?{snapshot:c,saved:u.slice(0,10).map(s=>s.map(d).join("."))}:{}}var vt=/^(text|boolean|smallint|integer|bigint|ip|uuid|timestamp .*)$/;async function Dt(t,e,n,r){let o=(s,f)=>t(`SELECT ${s} FROM information_schema.${f} WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position`,n),i=(await o("column_name AS name","key_column_usage")).map(({name:s})=>s);if(i.every(s=>s==="_id"))return`(${e}) AS q`;let a=await o("column_name AS name, data_type AS type",
    "columns"),m=r??a.map(({name:s})=>s).filter(s=>!s.includes("[")),u=a.filter(({name:s,type:f})=>i.includes(s)&&m.includes(s)&&vt.test(f));if(u.length===0)return;let l=m.slice(0,Math.max(...u.map(({name:s})=>m.indexOf(s)))+1),c=u.map(({name:s,type:f})=>`try_cast(${w(s)} AS ${f}) AS ${w(s)}`),d=u.map(({name:s})=>`k.${w(s)} = t.${w(s)}`);return`(SELECT DISTINCT ${c.join(", ")} FROM (${e}) AS q (${l.map(
    s=>w(s)).join(", ")})) AS k
        LEFT JOIN ${w(...n)} AS t ON ${d.join(" AND ")} WHERE t.${w(u[0].name)} IS NULL`}async function k(t,e){let{spans:n,kind:r,columns:o}=e.source,[i,a]=[e.sql.slice(n[0],n[1]),e.sql.slice(n[2],n[3])],m=r==="keep"?await Dt(t,i,e.writes,o):r==="update"?`${i} ${a}`:`(${i}) AS q`;return m?V(t,`SELECT count(*) FROM ${m}`):void 0}async function V(t,e){let[n]=await t(`EXPLAIN (COSTS FALSE) ${e}`).catch(i=>{
    if(i instanceof A)return[];throw i});if(!n)return;let r=String(Object.values(n)[0]),o=i=>i.replaceAll('"',"");return{query:e,plan:r,tables:(await Q(t)).filter(i=>o(r).includes(o(`[${i.join(".")} |`)))}}async function Ft(t,e){return e.source?(await k(t,e))?.tables??[]:e.expects===!0?(await V(t,e.sql))?.tables??[]:[]}async function ht(t,{place:e},n){let{expects:r,writes:o}=n;if(!o&&r!==!0)return;let i=await t(`SELECT DISTINCT table_schema || '.' || table_name AS name FROM sys.allocations
         WHERE "primary" AND current_state NOT IN ('STARTED', 'RELOCATING') ORDER BY 1`);if(i.length===0)return;let a=[o,...await Ft(t,n)].map(u=>u?.join(".")),m=i.map(({name:u})=>u).filter(u=>a.includes(u));if(m.length>0)throw new S({code:"rows-unreachable",place:e,tables:m})}async function Tt({sql:t,config:e},{writes:n}){let r=n?.join(".");r&&e.lifecycle?.some(o=>et(o)===r)&&await it(t,r)}async function Rt(t,e){let{counted:n,written:r,before:o,after:i,readsItself:a,isSimple:m,drifts:u}=t,l=n-r,c=a?r:0,d=i.most-o.least-c;if(d===0&&!u)return!0;if(d<0||d>0&&u)return!1;let s=await e();if(s===void 0)return!1;let f=s>=n||a&&s===l;if(u)return f;if(!m)return l>d&&f;let E=i.rows-o.rows,[p,g]=[i.least-o.most-c-E,d-E];return l>g?f||a&&s>=l:p<=0&&f&&s<=n}var Ht=6e5,Ut=/\[(sys|information_schema|pg_catalog)\.|ForeignCollect\[|\brandom\(/,Bt=/\b(now|curdate|age)\(|\bcurrent_(time|date)/i,Wt=/CircuitBreaking|EOFException|executionContexts|ClassCast|NullPointer|OutOfBounds|IllegalState|AssertionError|Unsupported/;async function bt(t,{tables:e}){if(e.length===0)return{least:0,most:0,rows:0};let n=async()=>(await t(`SELECT coalesce(sum(seq_no_stats['max\
    _seq_no'] + 1), 0) AS writes, coalesce(sum(num_docs), 0) AS docs
             FROM sys.shards WHERE "primary" AND schema_name || '.' || table_name = ANY(?)`,[e.map(a=>a.join("."))]))[0],{writes:r}=await n();for(let a of e)await H(t,w(...a));let{writes:o,docs:i}=await n();return{least:r,most:o,rows:i}}function J({series:t,step:e,attempt:n,checksum:r,place:o},i){let a=i==="count"?t.replace(/^(schedule\..+)\.\w+$/,"$1"):t,m=`${i}-${a}-${e}`.toLowerCase();return{series:`${i}\
    .${a}`,step:e,attempt:n,checksum:r,place:o,state:"started",ticket:m}}async function Ot(t,e,n,r){let{sql:o}=t,i=await x(o,n);if(!i.answer||i.checksum!==n.checksum||(i.age??0)>Ht){let l=await e();i!==n&&await L(o,n);let c={plan:T(r.plan),activity:await bt(o,r)};await v(o,{...n,expects:JSON.stringify(c)}),await F(t,l,n,r.query),await P(o,await x(o,n)),i=await x(o,n)}let a=j(i),{rows:m,error:u}=X(a)??
    {};if(m||Wt.test(a))return{...JSON.parse(i.expects),rows:m?.[0]?.[0]};throw await L(o,n),new S({code:"count-failed",place:n.place,detail:(u?.message??a)||"no answer"})}async function xt(t,e,n,r){if(r.source?.kind==="create"&&await Y(t.sql,r.writes))return;let o=await k(t.sql,r);return JSON.stringify(o?await Ot(t,e,J(n,"count"),o):{})}var K=({expects:t})=>t?.startsWith("{")===!0,z=(t,e,n)=>L(t,J(e,
    n));async function At(t,e,n,r,o){let{sql:i}=t,{rows:a,plan:m,activity:u}=JSON.parse(n.expects),l={state:"done",row_count:r};if(a===void 0)return{...l,error:"its rows could not be counted"};if(r>=a)return l;let c=`it wrote ${r} of its ${a} rows`,d=o?.source&&await k(i,o);if(!d)return{...l,state:"failed",error:c};let s=d.tables.some(p=>w(...p)===n.writes),f={counted:a,written:r,before:u,after:await bt(
    i,d),readsItself:s,isSimple:d.tables.length===1&&!/Join|MultiPhase/.test(d.plan)&&s===(o.source.kind==="update"),drifts:m!==T(d.plan)||Bt.test(d.plan)},E=async()=>(await Ot(t,e,J(n,"recount"),d)).rows;return!Ut.test(d.plan)&&await Rt(f,E)?{...l,state:"failed",error:c}:{...l,error:`${c}, which may have changed while it ran`}}import{randomBytes as Gt}from"node:crypto";async function $t({sql:t}){let e={user:y,password:Gt(24).toString("hex")};await t(`CREATE USER ${y}`).catch(q(_.roleExists)),await t(`REVOKE AL FROM ${y}`),await t(`DENY DQL, DML, DDL ON SCHEMA ${O} TO ${y}`),await t(`DENY DML ON SCHEMA sys TO ${y}`),await t(`GRANT DQL, DML, DDL TO ${y}`),await B(t,"5.9")||await t(`ALTER USER ${y} SET (statement_timeout = '0')`),await B(t,"6.0")||await t(`ALTER US\
    ER ${y} SET (insert_select_fail_fast = true)`),await t(`ALTER USER ${y} SET (password = ?)`,[e.password]);let[n]=await t("SELECT ?::TEXT AS answer",[],{...e,stmt:"SELECT current_user"}).catch(o=>{throw I(o)==="Missing stmt"?new R({code:"sidecar-too-old"}):o}),r=Buffer.from(n?.answer??"","base64").toString();if(!r.includes(`[["${y}"]]`))throw new S({code:"sql-login-refused",detail:r.trim()});return e}var Xt=2e4,U=({sql:t})=>T(t);function _t(t,e,n,r,o){let{line:i,expects:a,writes:m}=r;return{statement:r,entry:{series:t,step:e,attempt:(o?.attempt??0)+1,checksum:U(r),state:"started",place:`${n}:${i}`,expects:a?.toString(),writes:m&&w(...m)}}}var Nt=({state:t})=>t==="started";async function Lt(t,e,n,r){let{sql:o}=t,i=await yt(o,r);i||e.unknown(r);let a=i??{state:"failed",error:"its outcome is unkn\
    own"};r.writes&&await H(o,r.writes);let m=e.statements.find(c=>U(c)===r.checksum);if(m&&a.state==="done"&&(a=await ft(o,r,m)??a),K(r)&&(a.state==="done"&&(a=await At(t,n,r,a.row_count??0,m)),await z(o,r,"recount")),await mt(o,r,a),C.info(`The statement at ${r.place} is ${a.state}, with a row count of ${a.row_count??"none"}.`),a.state!=="void"||!a.error)return{...r,...a};let[{place:u},l]=[r,a.error];
    throw N(r)?new b({code:"assertion-failed",place:u,detail:l}):new S({code:"sql-login-refused",detail:l})}async function jt(t,e,n,{entry:r,statement:o}){if(!o)return r;if(o.defines)return{...r,expects:await dt(t.sql,r,o)};await St(t.sql,r,o),await ht(t.sql,r,o),await Tt(t,o);let i=o.source?await xt(t,n,r,o):r.expects;return{...r,expects:i,...e.work==="migration"&&await gt(t,r,o)}}async function Qt(t,e,n){
    let{sql:r,clock:o,clusterId:i}=t,a=o.now()+Xt,m,u=()=>m??=$t(t).then(c=>ct(r).then(()=>c)),l=[];for(let c of await G(r,e.series))l.push(Nt(c)?await Lt(t,e,u,c):c);for(let c;c=await e.next(l);){if(m&&o.now()>a)throw new R({code:"statement-next",place:c.entry.place});let d=await u(),{series:s,step:f}=c.entry,E=`${s}-${f}-${T([i,c.entry,o.now()])}`.toLowerCase(),p={...await jt(t,e,u,c),ticket:E};if(K(
    p)&&await z(r,p,"count"),await n(),!await v(r,p))throw new R({code:"turn-taken",by:e.work});c.statement&&await F(t,d,p,c.statement.sql);let g=l.findLast(tt=>tt.series===s&&tt.step===f);g?.state==="void"&&await L(r,g),l.push(c.statement?await Lt(t,e,u,p):p)}return l}var Ke=t=>t.flatMap(({state:e,place:n,error:r})=>e==="done"&&r?[{code:"rows-unconfirmed",place:n,detail:r}]:[]);async function ze(t,e){
    let n=await G(t.sql,e.series),r=n.find(Nt);if(r)await P(t.sql,r);else if(n.length>0&&!await e.next(n))return n;return ot(t,e.work,o=>Qt(t,e,o))}var on="V%",Z="V0",an=t=>({series:Z,step:0,attempt:1,checksum:t,state:"done",place:"migrations.baseline"}),Pt=({resolve:t=[]},e)=>t.find(n=>n.id===e)?.as,Yt=t=>t.filter(({state:e})=>e==="done").map(({series:e,checksum:n})=>e===Z?n:e.slice(1)).reduce((e,n)=>M(e,n)<0?n:e,"0");function Vt(t,e,n,r){let{name:o,statements:i}=e,a=`V${e.version}`,m=i.map(U),[u,l]=[n.get(0),T(m)];if(u?.checksum===l)return;
    let c=[...n.values()].find(({state:p})=>p==="failed"),d=Pt(t,c?.ticket);if(c&&d==="done")return{entry:{...c,attempt:c.attempt+1,state:"done",error:null}};let s=[...n.values()].some(p=>p.state==="done"&&p.checksum!==m[p.step-1]),f=i.findIndex((p,g)=>n.get(g+1)?.state!=="done");if(s||f>=0&&M(e.version,r)<0){let p=`v${e.version}-${l}`;if(Pt(t,p)==="done")return{entry:{series:a,step:0,attempt:(u?.attempt??
    0)+1,checksum:l,state:"done",place:o}};let g={file:o,id:p};throw new b(s?{code:"migration-changed",...g}:{code:"migration-out-of-order",...g,version:r})}if(f<0)return;let E=n.get(f+1);if(E?.state==="failed"&&E.checksum===m[f]&&d!=="retry")throw new b({code:"statement-failed",place:E.place,id:E.ticket,detail:E.error??""});return _t(a,f+1,o,i[f],E)}function sn(t,e){let n=new Map;for(let i of e)n.set(
    i.series,(n.get(i.series)??new Map).set(i.step,i));let r=n.get(Z)?.get(0)?.checksum??"0",o=Yt(e);for(let i of t.files.filter(a=>M(a.version,r)>0)){let a=Vt(t,i,n.get(`V${i.version}`)??new Map,o);if(a)return a}}export{h as a,G as b,Q as c,$t as d,U as e,_t as f,Ke as g,ze as h,on as i,an as j,Pt as k,Yt as l,sn as m};
  chunk-LUOTT2FZ.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{D as V,F as L,d as w,h as v,l as R,s as G,t as U,u as I,v as T}from"./chunk-ELMGDBQG.mjs";import{d as b,e as O,g as m,h as j,i as S,j as A}from"./chunk-7O6H4K34.mjs";var q=e=>e.split(".").slice(0,2).map(Number),he=e=>q(e).join(".");function X(e,t){let[[n=0,o=0],[r=0,s=0]]=[q(e),q(t)];return n<r||n===r&&o<s}function Ue(e,t){let[n=0,o=0]=q(e);return[`${n}.${o+1}`,`${n+1}.0`].includes(he(t))}async function Ze(e){let[t]=await e("SELECT id, master_node FROM sys.cluster");return t?.master_node?t.id:void 0}async function ze(e){return(await e("SELECT description FROM sys.cluster_health").catch(S(b.relationUnknown))).some(n=>n.description.includes("state not recovered"))}var Ke=e=>e("SELECT id, name FROM sys.nodes");async function J(e,t){return(await e("SELECT version['number'] AS version F\
    ROM sys.nodes")).some(({version:o})=>o&&X(o,t))}async function Qe(e){let[t]=await e("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FROM sys.cluster");return(t?.names??"").split(",").map(n=>n.trim()).filter(Boolean)}var $=/can allocate the shard|temporarily throttled|still being retrieved/;async function et(e){let t=await e("SELECT DISTINCT current_state, explanat\
    ion FROM sys.allocations WHERE current_state IN ('INITIALIZING', 'UNASSIGNED')");return{recovering:t.some(n=>n.current_state==="INITIALIZING"||$.test(n.explanation??"")),delayed:t.some(n=>n.explanation?.includes("is still waiting"))}}var nt="cdk8s_sql",D="cdk8s",ot=({type:e,path:t})=>(e==="DML"||e==="DDL")&&t[0]===D,rt="schedule.cloud.crate.io/",st="JOB_NAME";function at(e,t){let[n,o]=[e.split("."),t.split(".")];for(let[r,s]of n.entries()){let a=o[r]??"";if(s!==a)return s.length-a.length||(s<a?-1:1)}return n.length-o.length}import{createHash as be}from"node:crypto";var _=e=>be("sha256").update(JSON.stringify(e)).digest("hex").slice(0,12),ct=e=>_(e),Z=e=>new Date(e).toISOString().replace(/[-:]|\..*/g,"").toLowerCase(),Ee=e=>Date.parse(e.replace(/(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)$/,"-$1-$2T$3:$4:$5Z")),mt=({kind:e,cluster:t,time:n,label:o,lacks:r})=>`${r==="tables"?"incomplete-":""}${e}-${t}-${Z(n)}-${o}${r==="blobs"?"-n\
    oblobs":""}`;function z(e){let[,t,n,o,r,s,a]=/^(incomplete-)?(auto|manual|safety|entry)-([0-9a-f]{12})-(\d{8}t\d{6})-([\w-]+?)(-noblobs)?$/.exec(e)??[];if(!n)return;let l=t?"tables":a?"blobs":void 0;return{kind:n,cluster:o,time:Ee(r),label:s,lacks:l}}function dt(e,t,n){return`archive-${e.join("_").toLowerCase().replace(/\W/g,"_").slice(0,80)}-${Z(t)}-${n}`}var xe=e=>/^archive-\w+-(\d{8,10}t\d{6})-[0-9a-f]{12}$/.
    exec(e)?.[1],K=({name:e})=>xe(e)!==void 0;var Q="cdk8s_restoring_",g=({schema:e,table:t})=>`${e}.${t}`,M=({schema:e,table:t})=>m(e,t);function yt(e){let[t="",n=""]=e.split(".");return{schema:t,table:n}}var we=e=>e(`SELECT table_schema AS "schema", table_name AS "table", table_type AS type FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`);async function ft(e,t){let[n={}]=await e(`SHOW CREATE TABLE ${M(t)}`);return Object.values(n)[0]??""}var ee=(e,t)=>g(e)===g(t),gt=e=>[...new Set(e)].map(t=>t.replace(/[$()*+.?[\\\]^{|}]/g,"\\$&")).join("|")||"(?!)",St=e=>[...new Map(e.map(({schema:t,table:n})=>[g({schema:t,table:n}),{schema:t,table:n}])).
    values()];async function ht(e,t){let n=new Set((await we(e)).map(g));return t.filter(o=>n.has(g(o)))}var F=e=>({...e,...z(e.name)??{kind:K(e)?"archive":"other",time:e.started??1/0}});function Re(e){let t=new Set(e.filter(({state:n})=>n!=="IN_PROGRESS").map(({name:n})=>n));return e.filter(({name:n,state:o})=>o!=="IN_PROGRESS"||!t.has(n))}async function te(e,t){let n=await e("SELECT name, repository, state, started, finished, version, tables, failures FROM sys.snapshots WHERE repository = ANY(?) OR\
    DER BY started DESC NULLS LAST, name DESC",[t]);return Re(n).map(F).sort((o,r)=>r.time-o.time||0)}var Oe=({kind:e})=>e==="auto"||e==="manual",Ot=({started:e})=>e===null,Te=({tables:e})=>e.filter(t=>!t.startsWith(`${D}.`)&&!t.includes(`.${Q}`)),_e=e=>e.state==="SUCCESS"&&Te(e).length>0,Tt=e=>Oe(e)&&e.lacks!=="tables"&&_e(e);function ne(e){let[,t=e,n=""]=/^([^[]+)((?:\['[^']*'\])+)$/.exec(e)??[];return m(t)+n}var k=({path:e,columns:t})=>`${m(...e)} PARTITION (${t.map(n=>`${ne(n)} = ?`).join(", ")})`,oe=e=>`[${e.map(t=>`values['${t.replaceAll("'","''")}']`).join(", ")}]`;function Nt({path:e},t){let n=new Set(t?.map(o=>JSON.stringify([o.table_schema,o.table_name,o.values])));return({values:o})=>n.has(JSON.stringify([...e,
    o]))}function re({columns:e},t){return[`(${t.map(({values:o})=>e.map((r,s)=>`${ne(r)} ${o[s]===null?"IS NULL":"= ?"}`).join(" AND ")).join(") OR (")})`,t.flatMap(({values:o})=>o.filter(r=>r!==null))]}var vt=({start:e})=>new Date(e).toISOString().replace(".000","");var h=({schema:e,name:t})=>`${e}.${t}`;async function qt(e){let t=await e(`SELECT table_schema AS "schema", table_name AS name, closed, partitioned_by AS columns FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1, 2`),n=await e('SELECT DISTINCT schema_name AS "schema", table_name AS name FROM sys.shards WHERE "primary" AND num_docs > 0 ORDER BY 1, 2'),o=await e(`SELECT DISTINCT table_schema AS "schema", table_name AS name, partition_ident AS ident FROM sys.allocations
         WHERE "primary" AND node_id IS NULL AND table_schema <> 'blob' ORDER BY 1, 2, 3`),r=new Map;for(let s of o)r.set(h(s),[...r.get(h(s))??[],s.ident??""]);return{tables:t.filter(({schema:s})=>s!=="blob"),blobTables:t.filter(({schema:s})=>s==="blob").map(h),filled:n.filter(({schema:s})=>s!=="blob").map(h),red:r}}var kt=({red:e},t)=>t.filter(n=>n.closed||e.has(h(n))).map(h);async function Ct(e,{red:t},n){
    let o=await e('SELECT DISTINCT table_schema AS "schema", table_name AS name FROM information_schema.table_partitions WHERE closed ORDER BY 1, 2'),[r,s,a]=[[],[],[]];for(let l of n){let[i,u,{columns:f}]=[h(l),[l.schema,l.name],l];if(!l.closed&&!t.has(i)&&!o.some(c=>h(c)===i)){r.push(m(...u));continue}if(a.push(i),l.closed||!f)continue;let y=await e(`SELECT ${oe(f)} AS "values" FROM information_sche\
    ma.table_partitions
           WHERE table_schema = ? AND table_name = ? AND NOT closed AND NOT partition_ident = ANY(?) ORDER BY partition_ident`,[...u,["",...t.get(i)??[]]]);for(let{values:c}of y)r.push(k({path:u,columns:f})),s.push(...c)}return{contents:r.length>0?{clause:`TABLE ${r.join(", ")}`,args:s}:void 0,lacking:a}}var E=class e{sql;prefix;names;constructor(t,n,o){this.sql=t,this.prefix=n,this.names=o}static async read(t,n){let o=`cdk8s:${n}:`,r=await t("SELECT name FROM sys.roles WHERE name LIKE ?",[`${o}%`]);return new e(t,o,r.map(s=>s.name.slice(o.length)))}async add(t){this.names.includes(t)||await this.sql(`CREATE ROLE ${m(this.prefix+t)}`).catch(S(b.roleExists))}async remove(t){await this.sql(`DROP ROL\
    E IF EXISTS ${m(this.prefix+t)}`)}};var se="restore-failed",x=({clusterId:e},{snapshot:t,type:n,tables:o,sections:r,partitions:s})=>_([e,t,n,o,r,s.map(({table:a,columns:l})=>[a,l.map(({name:i,value:u})=>[i,u])])]),Yt=(e,t,n)=>V(e,w.restore,t&&{...t,cluster:e.clusterId},n);async function ae(e,t){let{value:n,version:o}=await L(e,w.restore);return{progress:n?.id===t?n:void 0,version:o}}async function ie(e,t){let n=x(e,t);return(await E.
    read(e.sql,"restored")).names.includes(n)||(await ae(e,n)).progress?.phase==="done"}async function jt(e){let t=e.config.restore?.request;if(t)for(let n of[w.restore,w.recovery]){let o=(await L(e,n)).value?.cluster;if(!(!o||o===e.clusterId))for(let r of["restored",se]){let s=await E.read(e.sql,r);s.names.includes(x({...e,clusterId:o},t))&&await s.add(x(e,t))}}}async function Pe(e){let t=e.config.restore?.
    request;if(!(!t||await ie(e,t)))return(await E.read(e.sql,se)).names.includes(x(e,t))?void 0:t}async function Gt({sql:e}){return(await e("SELECT name FROM sys.snapshot_restore"))[0]?.name}async function Ut(e){let{tables:t,users:n}=await le(e);return!t&&!n}async function le(e){let t=await e(`SELECT table_name FROM information_schema.tables
         WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1 LIMIT 1`),n=await e("SELECT name FROM sys.users WHERE name NOT IN ('crate', 'system') ORDER BY 1 LIMIT 1");return{tables:t.length>0,users:n.length>0}}async function Ne(e,t){let{tables:n,users:o}=await le(e.sql),{value:r}=await L(e,w.restore);return r?.id===t?r.blank??!1:!n&&(!o||r?.blank===
    !0&&r.phase!=="done")}async function Vt(e){let t=await Pe(e);if(t)return await Ne(e,x(e,t))?"blank":"live"}async function Xt(e){let t=e.config.restore?.request;if(!(!t||await ie(e,t)))return(await ae(e,x(e,t))).progress?.snapshot??t.snapshot}async function Jt(e){let t=e.config.restore?.request;t&&await(await E.read(e.sql,"restored")).add(x(e,t))}function P({type:e,options:t}){let n=t.bucket??t.container??t.location;return typeof n=="object"?{type:e,secret:n.name}:{type:e,place:n}}var N=(e,t)=>new T({code:"store-unusable",store:P(e),detail:t});async function ve({kube:e,sql:t},n){let o={};for(let[r,s]of Object.entries(n.options))o[r]=typeof s=="string"?s:(await e.secret(s)).trim();return n.type==="s3"&&o.region&&(o.endpoint??=`s3.${o.region}\
    .amazonaws.com`,await J(t,"6.3")&&delete o.region),o}var ce=async e=>(await e("SELECT name FROM sys.repositories ORDER BY 1")).map(({name:t})=>t),B=(e,t)=>e(`DROP REPOSITORY ${m(t)}`).catch(S(b.repositoryUnknown)).catch(n=>{throw new U({code:"repository-in-use",repository:t,detail:R(n)})});async function me(e,t,n=[]){for(let o of await ce(e))o.startsWith(v[t])&&!n.includes(o)&&await B(e,o)}var C=class e{session;options;store;known;constructor(t,n,o,r){
    [this.session,this.store,this.options,this.known]=[t,n,o,new Set(r)]}static async of(t,n){return new e(t,n,await ve(t,n),await ce(t.sql))}nameOf(t,n,o=t==="backup"){return v[t]+_([this.session.clusterId,this.store.type,this.optionsOf(n,o)])}async open(t,n,o=t==="backup"){let{sql:r}=this.session,[s,a]=[this.nameOf(t,n,o),this.optionsOf(n,o)];if(this.known.has(s))return s;let l=Object.keys(a).map(i=>`${m(
    i)} = ?`);try{await r(`CREATE REPOSITORY ${m(s)} TYPE ${this.store.type} WITH (${l.join(", ")})`,Object.values(a))}catch(i){if(j(i,b.repositoryExists))return s;if(!(i instanceof O||A(i)))throw i;if(await B(r,s),!o&&this.store.type==="fs"&&R(i).includes("NoSuchFileException"))return;throw N(this.store,R(i))}return this.known.add(s),s}async close(t){await B(this.session.sql,t),this.known.delete(t)}optionsOf(t,n){
    let o={...this.options},r=this.store.type==="fs"?"location":"base_path";return t&&(o[r]=[String(o[r]??"").replace(/\/+$/,""),t].filter(Boolean).join("/")),!n&&this.store.type!=="gcs"&&(o.readonly=!0),o}};var Ae=900,Ie=({sqlWithin:e},t)=>(n,o)=>e(Ae)(n,o).catch(r=>{throw A(r)?new T({code:"store-slow",store:P(t),detail:R(r)}):r instanceof O?N(t,r.message):r}),de=(e,t,n)=>te(Ie(e,t),n);async function mn({sql:e},t){let[n]=await e("SELECT stmt FROM sys.jobs WHERE stmt LIKE ? AND username = current_user ORDER BY started",[`${t}%`]);return n?.stmt}var pe="_clusters",ue=e=>`cluster-${e}`,Le=({sql:e},t)=>e(`RESTORE SNAPSHOT ${m(t,"cdk8s-probe")} UDFS`).then(()=>{},n=>{if(!(n instanceof O))throw n;return n.message.includes("snapshot does not exist")?void 0:n.message});async function ye(e,t,n,o){let r=t.known.has(t.nameOf(n,o)),s=await t.open(n,o),a=s&&await Le(e,s);if(!s||!a)return s;if(r)return await t.close(s),ye(e,t,n,o);let l=P(t.store);throw new T(
    {code:o===pe?"list-unreadable":"store-unusable",store:l,detail:a})}var qe=e=>({...F({name:`the folder ${ue(e)}`,repository:"",state:"FAILED",started:null,finished:null,version:null,tables:[],failures:null}),kind:"auto",cluster:e});async function ke(e,t,n){let o=new Map,r=new Set,s=()=>de(e,t.store,[...o.values()]),a=async d=>{let p=await ye(e,t,n,d);p&&o.set(d,p)};await a(""),await a(pe);let l=o.size>
    0?await s():[],i=new Set(l.flatMap(({kind:d,cluster:p})=>d==="entry"?p:[]));for(let d of i)await a(ue(d)).catch(p=>{if(!(p instanceof G&&p.reason.code==="store-unusable"))throw p;r.add(d)});await me(e.sql,n,[...o.values()]);let[u,f]=o.size>0?[await s(),await s()]:[[],[]],y=({repository:d,name:p})=>`${d}.${p}`,c=new Set(f.map(y));if(u.some(d=>!c.has(y(d)))||f.some(({kind:d,cluster:p})=>d==="entry"&&
    !i.has(p)))throw N(t.store,"its list of snapshots keeps changing");return[...[...r].map(qe),...f]}var Sn=async(e,t,n)=>ke(e,await C.of(e,t),n);var Ce=4e3;function H(e){let n=(e.replace(/./g,r=>parseInt(r,32).toString(2).padStart(5,"0")).match(/.{8}/g)??[]).map(r=>parseInt(r,2)),o=()=>{let r=n.shift()??0;return r<128?r:r-128+128*o()};return Array.from({length:o()},()=>{let r=o();return r===0?null:Buffer.from(n.splice(0,r-1)).toString()})}var fe=e=>JSON.stringify([g(e),e.values]),$e=(e,t)=>e.partition?fe({...e,values:e.partition.values})===
    fe(t):ee(e,t),Rn=({partition:e,...t})=>g(t)+(e?` (${e.columns.map((n,o)=>`${n}=${e.values[o]}`).join(", ")})`:""),On=({schema:e,table:t,partition:n})=>n?[k({path:[e,t],columns:n.columns}),n.values]:[M({schema:e,table:t}),[]],Tn=({partition:e})=>e?re({path:[],columns:e.columns},[{values:e.values}]):["true",[]];async function _n(e){return(await e('SELECT table_schema AS "schema", table_name AS "tabl\
    e", partition_ident AS ident FROM information_schema.table_partitions ORDER BY 1, 2, 3')).map(({schema:n,table:o,ident:r})=>({schema:n,table:o,values:H(r)}))}async function Pn(e,t){let n=await e('SELECT name, repository, include_global_state AS "global", table_partitions AS "partitions" FROM sys.snapshots WHERE name = ANY(?) ORDER BY 1, 2',[t.map(({name:o})=>o)]);return({name:o,repository:r})=>{let{
    global:s=null,partitions:a}=n.find(l=>l.name===o&&l.repository===r)??{};if(s===null)throw new Error(`The details of the snapshot ${o} cannot be read.`);return{global:s,partitions:(a??[]).map(l=>({schema:l.table_schema,table:l.table_name,values:l.values}))}}}async function De(e,{schema:t,table:n}){let[o]=await e("SELECT partitioned_by AS columns FROM information_schema.tables WHERE table_schema = ?\
     AND table_name = ?",[t,n]);return o&&(o.columns??[])}async function Me(e,t,n){let o=await De(e,t);if(o&&o.toSorted().join()!==n.toSorted().join())throw new I({code:"restore-columns",table:g(t),columns:o});return o}async function Nn(e,t,n){let o=n.map(a=>a.name),r=await Me(e,t,o)??o,s=[[]];for(let a of r){let{value:l}=n.find(y=>y.name===a),[i]=await e("SELECT data_type AS type FROM information_sch\
    ema.columns WHERE table_schema = ? AND table_name = ? AND column_name = ?",[t.schema,t.table,a]),u=i?[i.type.replace(/^char.*/,"text")]:["text","timestamptz","boolean","double"],f=new Set;for(let y of u){let[c]=await e(`SELECT (SELECT ?::TEXT::${y})::TEXT AS text`,[l]).catch(S(Ce));f.add(c?.text??l)}s=s.flatMap(y=>[...f].map(c=>[...y,c]))}return s.map(a=>({schema:t.schema,table:t.table,partition:{
    columns:r,values:a}}))}var vn=(e,t)=>e.find(n=>t.some(o=>$e(n,o)));async function Fe(e){return(await e(`SELECT table_schema AS "schema", table_name AS "table", partition_ident AS ident, shard_id AS id, current_state AS state, explanation
         FROM sys.allocations WHERE "primary" ORDER BY 1, 2, 3, 4`)).map(({ident:n,...o})=>({...o,values:H(n??"")}))}var Be=({state:e})=>e==="STARTED"||e==="RELOCATING",ge=({state:e,explanation:t})=>e==="INITIALIZING"||$.test(t??""),He=12e4,We=e=>g(e).replace(/\.cdk8s_restoring_[0-9a-f]+_(?=.)/,"."),Ye="array_to_string(decisions[1]['explanations'], ' ')",je=e=>e.match(/(?<=^Caused by: ).*/gm)?.at(-1)??
    e.replace(/shard has failed to be restored.*?Details: \S+/s,"").trim();async function Ge(e,{schema:t,table:n,explanation:o}){let[r]=await e(`SELECT ${Ye} AS why FROM sys.allocations
         WHERE table_schema = ? AND table_name = ? AND "primary" AND current_state = 'UNASSIGNED' ORDER BY shard_id LIMIT 1`,[t,n]);return je(r?.why??"")||(o??"")}var Se=class{moved={started:-1,at:0};idleLooks=0;async look(t,n,o){let r=await t(`SELECT shards['table_schema'] AS schemas, shards['table_name'] AS "tables" FROM sys.snapshot_restore`),a=(await Fe(t)).filter(n),l=r.some(({schemas:c,tables:W})=>W.
    some((d,p)=>a.some(Y=>Y.table===d&&Y.schema===c[p]))),i=a.filter(c=>!Be(c)),u=a.length-i.length;(i.some(c=>c.state==="INITIALIZING"||/throttled/.test(c.explanation??""))||u!==this.moved.started)&&(this.moved={started:u,at:o}),this.idleLooks=i.length===0||i.some(ge)?0:this.idleLooks+1;let y=!l&&this.idleLooks>2;if(i[0]&&(y||o-this.moved.at>He)){let c=i.some(ge)?"it has not begun to read them in two\
     minutes, as happens when a file snap-*.dat is missing from the store":await Ge(t,i[0]);throw new I({code:"restore-incomplete",tables:[...new Set(i.map(We))],detail:c})}return{started:u,total:a.length,whole:!l&&i.length===0}}};export{he as a,X as b,Ue as c,Ze as d,ze as e,Ke as f,J as g,Qe as h,et as i,E as j,k,oe as l,Nt as m,re as n,vt as o,nt as p,D as q,ot as r,rt as s,st as t,at as u,_ as v,ct as w,mt as x,z as y,dt as z,Q as A,g as B,M as C,yt as D,we as E,ft as F,ee as G,gt as H,St as I,ht as J,Re as K,Oe as L,Ot as M,Te as N,_e as O,Tt as P,h as Q,qt as R,kt as S,Ct as T,P as U,N as V,ce as W,B as X,me as Y,C as Z,
    Ie as _,de as $,mn as aa,pe as ba,ue as ca,ke as da,Sn as ea,H as fa,fe as ga,$e as ha,Rn as ia,On as ja,Tn as ka,_n as la,Pn as ma,De as na,Nn as oa,vn as pa,Fe as qa,Be as ra,He as sa,Ye as ta,je as ua,Se as va,se as wa,x as xa,Yt as ya,ae as za,ie as Aa,jt as Ba,Gt as Ca,Ut as Da,Ne as Ea,Vt as Fa,Xt as Ga,Jt as Ha};
  chunk-NHAKII4C.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{y as l}from"./chunk-ELMGDBQG.mjs";var d=1500,p=6e4,f=3e4,h=(o,e)=>o>0?Math.min(d*2**(o-1),p):Math.min(Math.max(d,e/10),f),y=o=>[...new Map(o.map(e=>[JSON.stringify(e),e])).values()],u=class{states=new Map;clock;constructor(e){this.clock=e}async run(e,s){let t=this.states.get(e);return t&&(t.due??1/0)>this.clock.now()?t.result:this.repeat(e,s)}async repeat(e,s){let t=this.states.get(e);if(t&&t.errors>0&&(t.due??0)>this.clock.now())
    return t.result;let i=t?.since??this.clock.now();try{this.states.set(e,{step:e,result:"done",reasons:await s()??[],errors:0,since:i})}catch(m){let n=l(m),a=n.every(({tries:r})=>r===1/0)?0:(t?.errors??0)+1,c=this.clock.now();this.states.set(e,{step:e,result:n.some(({tries:r})=>a>=r)?"failed":"waiting",reasons:y(n.map(({reason:r})=>r)),due:n.some(({tries:r})=>a<r)?c+h(a,c-i):void 0,errors:a,since:i})}
    return this.states.get(e).result}hold(e,s){for(let t of e)this.states.set(t,{step:t,result:"waiting",reasons:[s],errors:0,since:this.clock.now()})}forget(e){for(let s of e)this.states.delete(s)}forgetEnded(){for(let{step:e,due:s}of this.states.values())s===void 0&&this.states.delete(e)}get ended(){return[...this.states.values()].every(({due:e})=>e===void 0)}get result(){return this.reports.some(({
    result:e})=>e==="failed")?"failed":this.ended?"done":"waiting"}get reports(){return[...this.states.values()].map(({step:e,result:s,reasons:t})=>({step:e,result:s,reasons:t}))}};export{d as a,u as b};
  chunk-RIPFL2PT.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as _,c as $,i as x,l as M}from"./chunk-CEWVX6C5.mjs";import{Q as h,R as E,T as I,j as R,k,l as P}from"./chunk-LUOTT2FZ.mjs";import{D as C,F as D,k as L,m as y,n as g,v as b}from"./chunk-ELMGDBQG.mjs";import{d as S,g as O,i as N}from"./chunk-7O6H4K34.mjs";var T="rule",q=t=>encodeURIComponent(y(t)),v=(t,o)=>o.split(":")[0]===q(t);async function B({sql:t,config:o}){let e=await R.read(t,T);for(let n of e.names)o.lifecycle?.some(i=>!i.dryRun&&v(i,n))||await e.remove(n)}async function nt({sql:t},o){if((await R.read(t,T)).names.some(e=>v(o,e)))throw new b({code:"rule-table-gone",table:y(o)})}async function G(t,o){let e=await t(`SELECT partition_ident AS \
    ident, path FROM sys.shards WHERE schema_name = ? AND table_name = ? AND id = 0
         AND "primary" AND routing_state IN ('STARTED', 'RELOCATING') ORDER BY 1`,o);return new Map(e.flatMap(n=>n.path?[[n.ident,n.path.split("/").at(-2)]]:[]))}function V(t,o){let[,e,n,i,l]=o.split(":"),{afterHours:s,archive:m}=g(t);return e===encodeURIComponent(t.column)&&s>=Number(n)&&(m||i==="drop")?l:void 0}async function ot({sql:t,config:o},e,n,i){let l=await R.read(t,T),s=l.names.filter(a=>v(e,
    a)),m=o.backup&&g(e),r=q(e);if(m){let a=await G(t,n.path),u=n.aged.filter(({wanted:c})=>c.drop).map(({ident:c})=>a.get(c)),f=s.map(c=>V(e,c)).find(c=>[...a.values()].includes(c));if(!f&&!(i&&n.closed===0&&u.every(c=>i.has(c))))return s.length===0&&await l.add(r),!1;let p=f&&!u.includes(f)?f:a.get(n.newest??"")??f;r=[r,encodeURIComponent(e.column),m.afterHours,m.archive?"archive":"drop",p].join(":")}
    await l.add(r);for(let a of s)a!==r&&await l.remove(a);return!0}var H="cdk8s_archiving",A=`"routing.allocation.exclude.${H}"`,W=`FROM information_schema.table_partitions WHERE '${H}' = ANY(object_keys(settings['routing']['allocation']['exclude']))`,U="cloud.crate.io/lifecycle-blocks",z=4046,j=N(z,S.relationUnknown,S.schemaUnknown);async function J(t){let{value:o}=await D(t,U);if(o){for(let e of Object.values(o))for(let n of e.partitions)await t.sql(`ALTER TABL\
    E ${k(e)} SET (${A} = '')`,n).catch(j);await C(t,U,null)}}async function Q(t){return await J(t),(await t.sql(`SELECT DISTINCT table_schema || '.' || table_name AS name ${W} ORDER BY 1`)).map(({name:e})=>e).filter(e=>!$(e))}async function dt(t,o,e){for(let{values:n}of e.filter(({blocked:i})=>!i))await t(`ALTER TABLE ${k(o)} SET ("blocks.write" = true, ${A} = '')`,n)}async function X(t,o,e=[]){let[n,
    i]=[o.split("."),"table_schema = ? AND table_name = ?"],[l]=await t(`SELECT partitioned_by AS columns FROM information_schema.tables WHERE ${i}`,n),s=l?.columns;if(!s)return;let r=(await t(`SELECT partition_ident AS ident, ${P(s)} AS "values" ${W} AND ${i} ORDER BY 1`,n)).filter(({ident:a})=>!e.some(u=>u.ident===a));for(let{values:a}of r)await t(`ALTER TABLE ${k({path:n,columns:s})} RESET ("blocks\
    .write", ${A})`,a).catch(j);r.length>0&&L.info(`Lifted the write block of ${r.length} partition(s) of ${o}.`)}async function pt(t){await B(t),await x(t);let o=(t.config.lifecycle??[]).filter(n=>g(n)?.archive).map(y),e=(await Q(t)).filter(n=>!o.includes(n));e.length!==0&&await _(t,"lifecycle",async()=>{for(let n of e)await X(t.sql,n)})}var F=new WeakMap;async function kt(t,o,e,{partly:n=!1}={}){let{sql:i,clock:l,config:s}=t;if(!s.backup)return;let m=await E(i),r=m.tables.filter(d=>e.some(w=>w.join(".")===h(d))),{contents:a,lacking:u}=await I(i,m,r);if(u.length>0&&!(n&&a))throw new b({code:"tables-unreadable",tables:u});if(!a)return;if(u.length===0&&!r.some(d=>m.filled.includes(h(d)))){await i(`REFRESH TABLE ${r.map(({schema:w,name:Y})=>O(
    w,Y)).join(", ")}`);let{filled:d}=await E(i);if(!r.some(w=>d.includes(h(w))))return}let f=o.toLowerCase().replace(/[^\w-]/g,"_").slice(0,100),p=F.get(l)??new Map,c=p.get(f)??new M;F.set(l,p.set(f,c));let{name:K}=await c.take(t,s.backup.store,{kind:"safety",label:f,inTurn:d=>d(),contents:()=>Promise.resolve({...a,lacks:u.length>0?"tables":void 0}),adopts:d=>d===f});return p.delete(f),K}export{B as a,nt as b,G as c,ot as d,Q as e,dt as f,X as g,pt as h,kt as i};
  tasks.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as u,b as c}from"./chunk-7YE2WSPP.mjs";import"./chunk-NHAKII4C.mjs";import{b as l}from"./chunk-AMB2KJCW.mjs";import{g as s}from"./chunk-ELMGDBQG.mjs";import"./chunk-7O6H4K34.mjs";import{setTimeout as f}from"node:timers/promises";async function y(r,t,e){let i=new Error("Usage: crate-control [converge|backup|rollout|lifecycle CONFIGMAP [REVISION] | schedule CONFIGMAP NAME | drill CONFIGMAP]");if(!t)throw i;let o=async(n,a)=>{let p={kube:new l,clock:{now:Date.now,sleep:f},routes:u},{result:w}=await c(p,{name:n,pass:a,configMap:t,revision:e});return w==="done"?0:s};if(r==="converge")return o(r,(await import("./converge-45M2SSZJ.mjs")).
    converge);if(r==="backup")return o(r,(await import("./backup-IASJDLML.mjs")).backupTask());if(r==="rollout")return o(r,(await import("./rollout-ZHF43WFK.mjs")).rolloutTask());if(r==="lifecycle")return o(r,(await import("./lifecycle-GD2CUSPR.mjs")).lifecycleTask());if(r==="drill")return(await import("./drill-L4S4GDMR.mjs")).runDrill(t);if(r==="schedule"&&e)return(await import("./schedule-PV4PKZPO.mjs")).
    runSchedule(t,e);throw i}export{y as runTask};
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
  backup-IASJDLML.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a,b,c}from"./chunk-YETIDTRJ.mjs";import"./chunk-5AHFOXVA.mjs";import"./chunk-DZZOAYXI.mjs";import"./chunk-CEWVX6C5.mjs";import"./chunk-LUOTT2FZ.mjs";import"./chunk-ELMGDBQG.mjs";import"./chunk-7O6H4K34.mjs";export{a as Backup,c as backupTask,b as kindOfJob};
  chunk-DZZOAYXI.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{F as l}from"./chunk-ELMGDBQG.mjs";var s={last:"cloud.crate.io/last-drill",passed:"cloud.crate.io/last-good-drill"},n={failed:"CRATE_DRILL_FAILED",passedAt:"CRATE_DRILL_PASSED_AT",seconds:"CRATE_DRILL_SECONDS"},a="cdk8s_drill",c="/run/drill",p={settings:"settings",ended:"ended"};function d({result:e,started:r,at:t}){return e!=="done"?e==="failed"?{[n.failed]:"true"}:{}:{[n.failed]:null,[n.passedAt]:String(Math.floor(Date.parse(t)/1e3)),[n.seconds]:String(Math.round((Date.parse(t)-Date.parse(r))/1e3))}}function y({kube:e,config:r},t){let o=JSON.stringify(t),i={[s.last]:o,...t.result==="done"&&{[s.passed]:o}};return e.patch("ConfigMap",r.stateConfigMap,{metadata:{annotations:i},
    data:d(t)})}async function D(e){if(!e.config.drill)return;let{value:r}=await l(e,s.last);return r?.result==="waiting"&&e.clock.now()<Date.parse(r.deadline)?r.snapshot:void 0}export{s as a,a as b,c,p as d,y as e,D as f};
  chunk-YETIDTRJ.mjs: |
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles lossless-json and ws (both MIT).
    import{createRequire}from"node:module";const require=createRequire(import.meta.url);
    import{a as C,d as $}from"./chunk-5AHFOXVA.mjs";import{f as z}from"./chunk-DZZOAYXI.mjs";import{C as U,D as q,a as x,j as E,l as J}from"./chunk-CEWVX6C5.mjs";import{$ as G,Ca as M,Ga as N,M as I,N as L,R as m,S as b,T as W,aa as H,i as A,t as D,w as _}from"./chunk-LUOTT2FZ.mjs";import{C as T,D as O,F as P,G as B,d as u,k as y,t as c,u as l}from"./chunk-ELMGDBQG.mjs";import{
    d as S,g as h,i as v,j as R}from"./chunk-7O6H4K34.mjs";import{randomBytes as K}from"node:crypto";async function F(n,{store:t,keep:o},a){let{sql:e,clock:s,clusterId:i}=n,r=await M(n);if(r)throw new c({code:"restore-running",snapshot:r});if(await H(n,`DROP SNAPSHOT ${h(a)}`))throw new c({code:"snapshots-busy"});let k=(await G(n,t,[a])).filter(({cluster:p})=>p===_(i)),V=[await N(n),await z(n)];for(let{name:p}of $(k,o,s.now()).filter(f=>!V.includes(f.name)))await e(`DROP SNAPSHOT ${h(a,p)}`).catch(
    v(S.snapshotUnknown)).catch(f=>{throw R(f)?new c({code:"snapshots-busy"}):f}),y.info(`Deleted the snapshot ${p}.`);let g=k.filter(I).map(({name:p})=>p);return g.length>0?[{code:"snapshots-unreadable",snapshots:g}]:[]}var Q=3e5;async function X(n){if(await U(n)!=="blank")return;let{value:t}=await P(n,u.converge),o=t?.steps?.find(({step:e,result:s})=>(e==="store"||e==="restore")&&s==="failed"),a={code:n.config.restore&&o?.step!=="store"?"restore-first":"store-first"};throw o&&t?.revision===n.config.revision?new l(a):new c(a)}var w=class{nonce;kind;taking=new J;redSince;before;snapshot;constructor(t,o="manual"){[
    this.nonce,this.kind]=[t,o]}async take(t,o){if(!this.snapshot){await X(t);let r=await this.taking.take(t,o,{kind:this.kind,label:this.nonce,inTurn:d=>x(t,"backup",d),contents:()=>this.contents(t),adopts:()=>!0});r.lacks!=="tables"&&await this.record(t,r),this.snapshot=r}let{name:a,lacks:e}=this.snapshot;if(e!=="tables")return[{code:"snapshot-taken",snapshot:a}];let s=this.before?void 0:await m(t.sql),
    i=this.before?.lacking??b(s,s.tables);throw new l({code:"backup-incomplete",snapshot:a,tables:i})}async contents({sql:t,clock:o,config:a}){await E(t);let e=await m(t);if(e.red.size>0&&(await C(t)||(await A(t)).recovering)&&o.now()-(this.redSince??=o.now())<Q)throw new c({code:"primaries-awaited",tables:[...e.red.keys()]});if(b(e,e.tables).length===0){this.before={...e,lacking:[]};let d=e.blobTables.
    length>0&&!a.backup?.skipBlobTables;return{clause:"ALL",args:[],lacks:d?"blobs":void 0}}let{contents:i,lacking:r}=await W(t,e,e.tables);if(!i)throw new l({code:"tables-unreadable",tables:r});return this.before={...e,lacking:r},{...i,lacks:"tables"}}async record(t,o){let a=L(o).sort().slice(0,T),{filled:e}=await m(t.sql),s=[{code:"snapshot-taken",snapshot:o.name}],i={...B(t,"done",[{step:"snapshot",
    result:"done",reasons:s}]),message:o.name,tables:a,filled:this.before?.filled.filter(r=>a.includes(r)&&e.includes(r))};await O(t,u.goodBackup,i)}},Y=n=>n===void 0||/^crate-backup-.+-\d{8}$/.test(n)?"auto":"manual";function Rt(n=K(2).toString("hex"),t=Y(process.env[D])){let o=new w(n,t);return async(a,e)=>{let s=a.config.backup;if(!s)throw new l({code:"backups-removed"});let i=await q(a);await e.run(
    "snapshot",()=>o.take(i,s.store));let{snapshot:r}=o;r&&(r.lacks==="blobs"&&await e.run("blobs",async()=>{throw new l({code:"blob-tables-skipped",tables:(await m(i.sql)).blobTables})}),await e.run("retention",()=>F(i,s,r.repository)))}}export{w as a,Y as b,Rt as c};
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
    cloud.crate.io/inputs-hash: 48184d2435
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
    cloud.crate.io/inputs-hash: 3d073075d1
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
    cloud.crate.io/inputs-hash: 6041f25681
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
