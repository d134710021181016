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
      "revision": "d37a48e854",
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
      "settings": {}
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
    // crate-control, of cdk8s-cratedb (Apache-2.0). It bundles ws and lossless-json (both MIT).
    "use strict";var xo=Object.create;var Dt=Object.defineProperty;var bo=Object.getOwnPropertyDescriptor;var To=Object.getOwnPropertyNames;var Oo=Object.getPrototypeOf,Ro=Object.prototype.hasOwnProperty;var w=(t,e,r)=>()=>{if(r)throw r[0];try{return t&&(e=t(t=0)),e}catch(n){throw r=[n],n}};var k=(t,e)=>()=>{try{return e||t((e={exports:{}}).exports,e),e.exports}catch(r){throw e=0,r}},Co=(t,e)=>{for(var r in e)Dt(t,r,{get:e[r],enumerable:!0})},vo=(t,e,r,n)=>{if(e&&typeof e=="object"||typeof e=="function")for(let s of To(e))!Ro.call(t,s)&&s!==r&&Dt(t,s,{get:()=>e[s],enumerable:!(n=bo(e,s))||n.enumerable});return t};var Q=(t,e,r)=>(r=t!=null?xo(Oo(t)):{},vo(e||!t||!t.__esModule?Dt(r,"default",{value:t,enumerable:!0}):r,t));function ft(t){return Pr[t]<No?()=>{}:e=>{process.stdout.write(`${new Date().toISOString()} ${t} ${e}
    `)}}var Pr,No,S,b,v=w(()=>{"use strict";Pr={DEBUG:0,INFO:1,WARN:2,WARNING:2,ERROR:3,CRITICAL:3},No=Pr[process.env.LOG_LEVEL?.toUpperCase()??""]??1;S={debug:ft("DEBUG"),info:ft("INFO"),warn:ft("WARNING"),error:ft("ERROR")},b=t=>t instanceof Error?t.message:String(t)});var ge,kr,Ar,Ir,ye,Bt,V,Lr,$r,$e,A=w(()=>{"use strict";ge={http:4200,transport:4300,postgres:5432,control:5050,metrics:7071},kr="/run/crate",Ar="recovered",Ir="/etc/crate/topology",ye={dataNodes:"CRATE_DATA_NODES",dataMajority:"CRATE_DATA_MAJORITY",initialMasters:"CRATE_INITIAL_MASTERS"},Bt="CRATE_CLUSTER_ID",V={converge:"cloud.crate.io/last-converge",backup:"cloud.crate.io/last-backup",goodBackup:"\
    cloud.crate.io/last-good-backup",restore:"cloud.crate.io/restore"},Lr="config.json",$r=2,$e={backup:"cdk8s_backup_",restore:"cdk8s_restore_"}});function Ut(t,e){let r=t.protocol==="https:"?require("node:https").request(t,e):(0,Mr.request)(t,e);return r.on("timeout",()=>r.destroy(new Error(`no answer within ${e.timeout/1e3} s`)))}function ie(t,e,r){return new Promise((n,s)=>{Ut(t,e).on("response",o=>{(0,Dr.text)(o).then(i=>n({status:o.statusCode??0,body:i}),s)}).on("error",s).end(r)})}var Mr,Dr,ut=w(()=>{"use strict";Mr=require("node:http"),
    Dr=require("node:stream/consumers")});function Me(t){return async(e,r=[])=>{let n=await t(JSON.stringify({stmt:e,args:r})),{cols:s,rows:o=[],error:i,detail:a}=n.startsWith("{")?JSON.parse(n):{detail:n.slice(0,200)};if(i)throw new K(i.code,i.message);if(!s)throw new Error(a||"CrateDB gave no answer");return o.map(c=>Object.fromEntries(s.map((f,l)=>[f,c[l]])))}}function I(...t){return e=>{if(ae(e,...t))return[];throw e}}var T,K,y,ae,N=w(
    ()=>{"use strict";T={relationUnknown:4041,schemaUnknown:4045,repositoryUnknown:4047,snapshotUnknown:4048,relationExists:4093,partitionExists:4094,repositoryExists:4095,roleExists:4099},K=class extends Error{code;constructor(e,r){super(r),this.code=e}};y=(...t)=>t.map(e=>`"${e.replaceAll('"','""')}"`).join("."),ae=(t,...e)=>t instanceof K&&e.includes(t.code)});async function gt(t){let[e]=await t("SELECT id, master_node FROM sys.cluster");return e?.master_node?e.id:void 0}async function le(t){return(await t("SELECT description FROM sys.cluster_health").catch(I(T.relationUnknown))).some(r=>r.description.includes("state not recovered"))}async function Fe(t){let[e]=await t("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FRO\
    M sys.cluster");return(e?.names??"").split(",").map(r=>r.trim()).filter(Boolean)}async function Se(t){let e=await t("SELECT DISTINCT current_state, explanation FROM sys.allocations WHERE current_state IN ('INITIALIZING', 'UNASSIGNED')");return{recovering:e.some(r=>r.current_state==="INITIALIZING"||Jt.test(r.explanation??"")),delayed:e.some(r=>r.explanation?.includes("is still waiting"))}}var yt,Jt,
    fe=w(()=>{"use strict";N();yt=t=>t("SELECT id, name FROM sys.nodes");Jt=/can allocate the shard|temporarily throttled|still being retrieved/});var Xr,qe,We,je=w(()=>{"use strict";Xr=require("node:crypto"),qe=t=>(0,Xr.createHash)("sha256").update(JSON.stringify(t)).digest("hex").slice(0,12),We=t=>`auto-${qe(t)}-`});var z=k((Zl,bn)=>{"use strict";var En=["nodebuffer","arraybuffer","fragments"],xn=typeof Blob<"u";xn&&En.push("blob");bn.exports={BINARY_TYPES:En,CLOSE_TIMEOUT:3e4,EMPTY_BUFFER:Buffer.alloc(0),GUID:"258EAFA5-E914-47DA-95CA-C5AB0DC85B11",hasBlob:xn,kForOnEventAttribute:Symbol("kIsForOnEventAttribute"),kListener:Symbol("kListener"),kStatusCode:Symbol("status-code"),kWebSocket:Symbol("websocket"),NOOP:()=>{}}});var He=k((Ql,we)=>{"use strict";var{websocketMask:Tn,websocketUnmask:Ti}=require("http"),{types:{isAnyArrayBuffer:Oi}}=require("util"),{EMPTY_BUFFER:On}=z(),St=Buffer[Symbol.species];function Ri(t,e){if(t.length===0)return On;if(t.length===1)return t[0];let r=Buffer.allocUnsafe(e),n=0;for(let s=0;s<t.length;s++){let o=t[s];r.set(o,n),n+=o.length}return n<e?new St(r.buffer,r.byteOffset,n):r}function Ci(t,e){
    if(t.length===0)return On;if(t.length===1){let s=t[0];if(s.length===s.buffer.byteLength)return s;let o=Buffer.allocUnsafeSlow(s.length);return o.set(s),o}let r=Buffer.allocUnsafeSlow(e),n=0;for(let s=0;s<t.length;s++){let o=t[s];r.set(o,n),n+=o.length}return n<e?new St(r.buffer,r.byteOffset,n):r}function Zt(t,e,r,n,s){for(let o=0;o<s;o++)r[n+o]=t[o]^e[o&3]}function Qt(t,e){for(let r=0;r<t.length;r++)
    t[r]^=e[r&3]}function vi(t){return t.length===t.buffer.byteLength?t.buffer:t.buffer.slice(t.byteOffset,t.byteOffset+t.length)}function er(t){if(er.readOnly=!0,Buffer.isBuffer(t))return t;let e;return Oi(t)?e=new St(t):ArrayBuffer.isView(t)?e=new St(t.buffer,t.byteOffset,t.byteLength):(e=Buffer.from(t),er.readOnly=!1),e}we.exports={concat:Ri,concatSlow:Ci,mask:Zt,toArrayBuffer:vi,toBuffer:er,unmask:Qt};
    if(Tn)we.exports.mask=function(t,e,r,n,s){s<24?Zt(t,e,r,n,s):Tn(t,e,r,n,s)},we.exports.unmask=function(t,e){t.length<24?Qt(t,e):Ti(t,e)};else if(!process.env.WS_NO_BUFFER_UTIL)try{let t=require("bufferutil");we.exports.mask=function(e,r,n,s,o){o<48?Zt(e,r,n,s,o):t.mask(e,r,n,s,o)},we.exports.unmask=function(e,r){e.length<32?Qt(e,r):t.unmask(e,r)}}catch{}});var vn=k((ef,Cn)=>{"use strict";var Rn=Symbol("kDone"),tr=Symbol("kRun"),rr=class{constructor(e){this[Rn]=()=>{this.pending--,this[tr]()},this.concurrency=e||1/0,this.jobs=[],this.pending=0}add(e){this.jobs.push(e),this[tr]()}[tr](){if(this.pending!==this.concurrency&&this.jobs.length){let e=this.jobs.shift();this.pending++,e(this[Rn])}}};Cn.exports=rr});var xe=k((tf,In)=>{"use strict";var Ve=require("zlib"),nr=He(),Ni=vn(),{kStatusCode:Pn,NOOP:Pi}=z(),ki=Buffer[Symbol.species],Ai=Buffer.from([0,0,255,255]),Ke=Symbol("permessage-deflate"),J=Symbol("total-length"),Ee=Symbol("callback"),ee=Symbol("buffers"),Nn=/^(?:[89]|1[0-5])$/,wt,sr=class{constructor(e){if(this._options=e||{},this._threshold=this._options.threshold!==void 0?this._options.threshold:
    1024,this._maxPayload=this._options.maxPayload|0,this._isServer=!!this._options.isServer,this._deflate=null,this._inflate=null,this.params=null,!wt){let r=this._options.concurrencyLimit!==void 0?this._options.concurrencyLimit:10;wt=new Ni(r)}}static get extensionName(){return"permessage-deflate"}offer(){let e={};return this._options.serverNoContextTakeover&&(e.server_no_context_takeover=!0),this._options.
    clientNoContextTakeover&&(e.client_no_context_takeover=!0),this._options.serverMaxWindowBits&&(e.server_max_window_bits=this._options.serverMaxWindowBits),this._options.clientMaxWindowBits?e.client_max_window_bits=this._options.clientMaxWindowBits:this._options.clientMaxWindowBits==null&&(e.client_max_window_bits=!0),e}accept(e){return e=this.normalizeParams(e),this.params=this._isServer?this.acceptAsServer(
    e):this.acceptAsClient(e),this.params}cleanup(){if(this._inflate&&(this._inflate.close(),this._inflate=null),this._deflate){let e=this._deflate[Ee];this._deflate.close(),this._deflate=null,e&&e(new Error("The deflate stream was closed while data was being processed"))}}acceptAsServer(e){let r=this._options,n=e.find(s=>!(r.serverNoContextTakeover===!1&&s.server_no_context_takeover||s.server_max_window_bits&&
    (r.serverMaxWindowBits===!1||typeof r.serverMaxWindowBits=="number"&&r.serverMaxWindowBits>s.server_max_window_bits)||typeof r.clientMaxWindowBits=="number"&&(typeof s.client_max_window_bits=="number"?r.clientMaxWindowBits>s.client_max_window_bits:!s.client_max_window_bits)));if(!n)throw new Error("None of the extension offers can be accepted");return r.serverNoContextTakeover&&(n.server_no_context_takeover=
    !0),r.clientNoContextTakeover&&(n.client_no_context_takeover=!0),typeof r.serverMaxWindowBits=="number"&&(n.server_max_window_bits=r.serverMaxWindowBits),typeof r.clientMaxWindowBits=="number"?n.client_max_window_bits=r.clientMaxWindowBits:(n.client_max_window_bits===!0||r.clientMaxWindowBits===!1)&&delete n.client_max_window_bits,n}acceptAsClient(e){if(e.length>1)throw new Error("Multiple extensi\
    on negotiation responses");let r=e[0];if(!r.client_no_context_takeover)this._options.clientNoContextTakeover&&(r.client_no_context_takeover=!0);else if(this._options.clientNoContextTakeover===!1)throw new Error('Unexpected parameter "client_no_context_takeover"');if(this._options.serverNoContextTakeover&&!r.server_no_context_takeover)throw new Error('Missing parameter "server_no_context_takeover"');
    if(!r.client_max_window_bits)typeof this._options.clientMaxWindowBits=="number"&&(r.client_max_window_bits=this._options.clientMaxWindowBits);else if(this._options.clientMaxWindowBits===!1||typeof this._options.clientMaxWindowBits=="number"&&r.client_max_window_bits>this._options.clientMaxWindowBits)throw new Error('Unexpected or invalid parameter "client_max_window_bits"');if(typeof this._options.
    serverMaxWindowBits=="number"&&(!r.server_max_window_bits||r.server_max_window_bits>this._options.serverMaxWindowBits))throw new Error('Missing or invalid parameter "server_max_window_bits"');return r}normalizeParams(e){return e.forEach(r=>{Object.keys(r).forEach(n=>{let s=r[n];if(s.length>1)throw new Error(`Parameter "${n}" must have only a single value`);if(s=s[0],n==="client_max_window_bits"){if(s!==
    !0){if(!Nn.test(s))throw new TypeError(`Invalid value for parameter "${n}": ${s}`);s=+s}else if(!this._isServer)throw new TypeError(`Invalid value for parameter "${n}": ${s}`)}else if(n==="server_max_window_bits"){if(!Nn.test(s))throw new TypeError(`Invalid value for parameter "${n}": ${s}`);s=+s}else if(n==="client_no_context_takeover"||n==="server_no_context_takeover"){if(s!==!0)throw new TypeError(
    `Invalid value for parameter "${n}": ${s}`)}else throw new Error(`Unknown parameter "${n}"`);r[n]=s})}),e}decompress(e,r,n){wt.add(s=>{this._decompress(e,r,(o,i)=>{s(),n(o,i)})})}compress(e,r,n){wt.add(s=>{this._compress(e,r,(o,i)=>{s(),n(o,i)})})}_decompress(e,r,n){let s=this._isServer?"client":"server";if(!this._inflate){let o=`${s}_max_window_bits`,i=typeof this.params[o]!="number"?Ve.Z_DEFAULT_WINDOWBITS:
    this.params[o];this._inflate=Ve.createInflateRaw({...this._options.zlibInflateOptions,windowBits:i}),this._inflate[Ke]=this,this._inflate[J]=0,this._inflate[ee]=[],this._inflate.on("error",An),this._inflate.on("data",kn)}this._inflate[Ee]=n,this._inflate.write(e),r&&this._inflate.write(Ai),this._inflate.flush(()=>{if(!this._inflate)return;let i=(r?nr.concat:nr.concatSlow)(this._inflate[ee],this._inflate[J]);
    this._inflate._readableState.endEmitted?(this._inflate.close(),this._inflate=null):(this._inflate[J]=0,this._inflate[ee]=[],r&&this.params[`${s}_no_context_takeover`]&&this._inflate.reset()),n(null,i)})}_compress(e,r,n){let s=this._isServer?"server":"client";if(!this._deflate){let o=`${s}_max_window_bits`,i=typeof this.params[o]!="number"?Ve.Z_DEFAULT_WINDOWBITS:this.params[o];this._deflate=Ve.createDeflateRaw(
    {...this._options.zlibDeflateOptions,windowBits:i}),this._deflate[J]=0,this._deflate[ee]=[],this._deflate.on("data",Ii)}this._deflate[Ee]=n,this._deflate.write(e),this._deflate.flush(Ve.Z_SYNC_FLUSH,()=>{if(!this._deflate)return;let o=nr.concat(this._deflate[ee],this._deflate[J]);r&&(o=new ki(o.buffer,o.byteOffset,o.length-4)),this._deflate[Ee]=null,this._deflate[J]=0,this._deflate[ee]=[],r&&this.
    params[`${s}_no_context_takeover`]&&this._deflate.reset(),n(null,o)})}};In.exports=sr;function Ii(t){this[ee].push(t),this[J]+=t.length}function kn(t){if(this[J]+=t.length,this[Ke]._maxPayload<1||this[J]<=this[Ke]._maxPayload){this[ee].push(t);return}this.removeListener("data",kn),this.removeListener("error",An),this.on("error",Pi),this.close(),this[Ke]._inflate=null;let e=new RangeError("Max payl\
    oad size exceeded");e.code="WS_ERR_UNSUPPORTED_MESSAGE_LENGTH",e[Pn]=1009,this[Ee](e)}function An(t){this[Ke]._inflate=null,t[Pn]=1007,this[Ee](t)}});var be=k((rf,Et)=>{"use strict";var{isUtf8:Ln}=require("buffer"),{hasBlob:Li}=z(),$i=[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,1,1,1,1,1,0,0,1,1,0,1,1,0,1,1,1,1,1,1,1,1,1,1,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,0,0,0,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,0,1,0,1,0];function Mi(t){return t>=1e3&&t<=1014&&t!==1004&&t!==1005&&
    t!==1006||t>=3e3&&t<=4999}function or(t){let e=t.length,r=0;for(;r<e;)if((t[r]&128)===0)r++;else if((t[r]&224)===192){if(r+1===e||(t[r+1]&192)!==128||(t[r]&254)===192)return!1;r+=2}else if((t[r]&240)===224){if(r+2>=e||(t[r+1]&192)!==128||(t[r+2]&192)!==128||t[r]===224&&(t[r+1]&224)===128||t[r]===237&&(t[r+1]&224)===160)return!1;r+=3}else if((t[r]&248)===240){if(r+3>=e||(t[r+1]&192)!==128||(t[r+2]&
    192)!==128||(t[r+3]&192)!==128||t[r]===240&&(t[r+1]&240)===128||t[r]===244&&t[r+1]>143||t[r]>244)return!1;r+=4}else return!1;return!0}function Di(t){return Li&&typeof t=="object"&&typeof t.arrayBuffer=="function"&&typeof t.type=="string"&&typeof t.stream=="function"&&(t[Symbol.toStringTag]==="Blob"||t[Symbol.toStringTag]==="File")}Et.exports={isBlob:Di,isValidStatusCode:Mi,isValidUTF8:or,tokenChars:$i};
    if(Ln)Et.exports.isValidUTF8=function(t){return t.length<24?or(t):Ln(t)};else if(!process.env.WS_NO_UTF_8_VALIDATE)try{let t=require("utf-8-validate");Et.exports.isValidUTF8=function(e){return e.length<32?or(e):t(e)}}catch{}});var lr=k((nf,qn)=>{"use strict";var{Writable:Bi}=require("stream"),$n=xe(),{BINARY_TYPES:Ui,EMPTY_BUFFER:Mn,kStatusCode:Fi,kWebSocket:qi}=z(),{concat:ir,toArrayBuffer:Wi,unmask:ji}=He(),{isValidStatusCode:Gi,isValidUTF8:Dn}=be(),Ye=Buffer[Symbol.species],L=0,Bn=1,Un=2,Fn=3,Te=4,ar=5,xt=6,cr=class extends Bi{constructor(e={}){super(),this._allowSynchronousEvents=e.allowSynchronousEvents!==void 0?e.
    allowSynchronousEvents:!0,this._binaryType=e.binaryType||Ui[0],this._extensions=e.extensions||{},this._isServer=!!e.isServer,this._maxBufferedChunks=e.maxBufferedChunks|0,this._maxFragments=e.maxFragments|0,this._maxPayload=e.maxPayload|0,this._skipUTF8Validation=!!e.skipUTF8Validation,this[qi]=void 0,this._bufferedBytes=0,this._buffers=[],this._headIndex=0,this._compressed=!1,this._payloadLength=
    0,this._mask=void 0,this._fragmented=0,this._masked=!1,this._fin=!1,this._opcode=0,this._totalPayloadLength=0,this._messageLength=0,this._numFragments=0,this._fragments=[],this._errored=!1,this._loop=!1,this._state=L}_write(e,r,n){if(this._errored||this._opcode===8&&this._state===L){n();return}if(this._maxBufferedChunks>0&&this._buffers.length>=this._maxBufferedChunks){n(this.createError(RangeError,
    "Too many buffered chunks",!1,1008,"WS_ERR_TOO_MANY_BUFFERED_PARTS"));return}this._bufferedBytes+=e.length,this._buffers.push(e),this.startLoop(n)}consume(e){this._bufferedBytes-=e;let r=this._buffers[this._headIndex];if(e===r.length){if(this._headIndex++,!this._fin&&!this._compressed&&this._state===Te&&r.length!==r.buffer.byteLength){let s=Buffer.allocUnsafeSlow(e);return s.set(r),s}return r}if(e<
    r.length){if(this._buffers[this._headIndex]=new Ye(r.buffer,r.byteOffset+e,r.length-e),!this._fin&&!this._compressed&&this._state===Te){let s=Buffer.allocUnsafeSlow(e);return s.set(new Uint8Array(r.buffer,r.byteOffset,e)),s}return new Ye(r.buffer,r.byteOffset,e)}let n;!this._fin&&!this._compressed&&this._state===Te?n=Buffer.allocUnsafeSlow(e):n=Buffer.allocUnsafe(e);do{let s=this._buffers[this._headIndex],
    o=n.length-e;e>=s.length?(n.set(s,o),this._headIndex++):(n.set(new Uint8Array(s.buffer,s.byteOffset,e),o),this._buffers[this._headIndex]=new Ye(s.buffer,s.byteOffset+e,s.length-e)),e-=s.length}while(e>0);return n}flushConsumedBuffers(){this._headIndex!==0&&(this._buffers.splice(0,this._headIndex),this._headIndex=0)}startLoop(e){this._loop=!0;do switch(this._state){case L:this.getInfo(e);break;case Bn:
    this.getPayloadLength16(e);break;case Un:this.getPayloadLength64(e);break;case Fn:this.getMask();break;case Te:this.getData(e);break;case ar:case xt:this.flushConsumedBuffers(),this._loop=!1;return}while(this._loop);this.flushConsumedBuffers(),this._errored||e()}getInfo(e){if(this._bufferedBytes<2){this._loop=!1;return}let r=this._buffers[this._headIndex];if(r.length>2?(this._bufferedBytes-=2,this.
    _buffers[this._headIndex]=new Ye(r.buffer,r.byteOffset+2,r.length-2)):r=this.consume(2),(r[0]&48)!==0){let s=this.createError(RangeError,"RSV2 and RSV3 must be clear",!0,1002,"WS_ERR_UNEXPECTED_RSV_2_3");e(s);return}let n=(r[0]&64)===64;if(n&&!this._extensions[$n.extensionName]){let s=this.createError(RangeError,"RSV1 must be clear",!0,1002,"WS_ERR_UNEXPECTED_RSV_1");e(s);return}if(this._fin=(r[0]&
    128)===128,this._opcode=r[0]&15,this._payloadLength=r[1]&127,this._opcode===0){if(n){let s=this.createError(RangeError,"RSV1 must be clear",!0,1002,"WS_ERR_UNEXPECTED_RSV_1");e(s);return}if(!this._fragmented){let s=this.createError(RangeError,"invalid opcode 0",!0,1002,"WS_ERR_INVALID_OPCODE");e(s);return}this._opcode=this._fragmented}else if(this._opcode===1||this._opcode===2){if(this._fragmented){
    let s=this.createError(RangeError,`invalid opcode ${this._opcode}`,!0,1002,"WS_ERR_INVALID_OPCODE");e(s);return}this._compressed=n}else if(this._opcode>7&&this._opcode<11){if(!this._fin){let s=this.createError(RangeError,"FIN must be set",!0,1002,"WS_ERR_EXPECTED_FIN");e(s);return}if(n){let s=this.createError(RangeError,"RSV1 must be clear",!0,1002,"WS_ERR_UNEXPECTED_RSV_1");e(s);return}if(this._payloadLength>
    125||this._opcode===8&&this._payloadLength===1){let s=this.createError(RangeError,`invalid payload length ${this._payloadLength}`,!0,1002,"WS_ERR_INVALID_CONTROL_PAYLOAD_LENGTH");e(s);return}}else{let s=this.createError(RangeError,`invalid opcode ${this._opcode}`,!0,1002,"WS_ERR_INVALID_OPCODE");e(s);return}if(!this._fin&&!this._fragmented&&(this._fragmented=this._opcode),this._masked=(r[1]&128)===
    128,this._isServer){if(!this._masked){let s=this.createError(RangeError,"MASK must be set",!0,1002,"WS_ERR_EXPECTED_MASK");e(s);return}}else if(this._masked){let s=this.createError(RangeError,"MASK must be clear",!0,1002,"WS_ERR_UNEXPECTED_MASK");e(s);return}this._payloadLength===126?this._state=Bn:this._payloadLength===127?this._state=Un:this.haveLength(e)}getPayloadLength16(e){if(this._bufferedBytes<
    2){this._loop=!1;return}this._payloadLength=this.consume(2).readUInt16BE(0),this.haveLength(e)}getPayloadLength64(e){if(this._bufferedBytes<8){this._loop=!1;return}let r=this.consume(8),n=r.readUInt32BE(0);if(n>Math.pow(2,21)-1){let s=this.createError(RangeError,"Unsupported WebSocket frame: payload length > 2^53 - 1",!1,1009,"WS_ERR_UNSUPPORTED_DATA_PAYLOAD_LENGTH");e(s);return}this._payloadLength=
    n*Math.pow(2,32)+r.readUInt32BE(4),this.haveLength(e)}haveLength(e){if(this._payloadLength&&this._opcode<8&&(this._totalPayloadLength+=this._payloadLength,this._totalPayloadLength>this._maxPayload&&this._maxPayload>0)){let r=this.createError(RangeError,"Max payload size exceeded",!1,1009,"WS_ERR_UNSUPPORTED_MESSAGE_LENGTH");e(r);return}this._masked?this._state=Fn:this._state=Te}getMask(){if(this._bufferedBytes<
    4){this._loop=!1;return}this._mask=this.consume(4),this._state=Te}getData(e){let r=Mn;if(this._payloadLength){if(this._bufferedBytes<this._payloadLength){this._loop=!1;return}r=this.consume(this._payloadLength),this._masked&&(this._mask[0]|this._mask[1]|this._mask[2]|this._mask[3])!==0&&ji(r,this._mask)}if(this._mask=void 0,this._opcode>7){this.controlMessage(r,e);return}if(this._maxFragments>0&&++this.
    _numFragments>this._maxFragments){let n=this.createError(RangeError,"Too many message fragments",!1,1008,"WS_ERR_TOO_MANY_BUFFERED_PARTS");e(n);return}if(this._compressed){this._state=ar,this.decompress(r,e);return}r.length&&(this._messageLength=this._totalPayloadLength,this._fragments.push(r)),this.dataMessage(e)}decompress(e,r){this._extensions[$n.extensionName].decompress(e,this._fin,(s,o)=>{if(s)
    return r(s);if(o.length){if(this._messageLength+=o.length,this._messageLength>this._maxPayload&&this._maxPayload>0){let i=this.createError(RangeError,"Max payload size exceeded",!1,1009,"WS_ERR_UNSUPPORTED_MESSAGE_LENGTH");r(i);return}this._fragments.push(o)}this.dataMessage(r),this._state===L&&this.startLoop(r)})}dataMessage(e){if(!this._fin){this._state=L;return}let r=this._messageLength,n=this.
    _fragments;if(this._totalPayloadLength=0,this._messageLength=0,this._fragmented=0,this._numFragments=0,this._fragments=[],this._opcode===2){let s;this._binaryType==="nodebuffer"?s=ir(n,r):this._binaryType==="arraybuffer"?s=Wi(ir(n,r)):this._binaryType==="blob"?s=new Blob(n):s=n,this._allowSynchronousEvents?(this.emit("message",s,!0),this._state=L):(this._state=xt,setImmediate(()=>{this.emit("messa\
    ge",s,!0),this._state=L,this.startLoop(e)}))}else{let s=ir(n,r);if(!this._skipUTF8Validation&&!Dn(s)){let o=this.createError(Error,"invalid UTF-8 sequence",!0,1007,"WS_ERR_INVALID_UTF8");e(o);return}this._state===ar||this._allowSynchronousEvents?(this.emit("message",s,!1),this._state=L):(this._state=xt,setImmediate(()=>{this.emit("message",s,!1),this._state=L,this.startLoop(e)}))}}controlMessage(e,r){
    if(this._opcode===8){if(e.length===0)this._loop=!1,this.emit("conclude",1005,Mn),this.end();else{let n=e.readUInt16BE(0);if(!Gi(n)){let o=this.createError(RangeError,`invalid status code ${n}`,!0,1002,"WS_ERR_INVALID_CLOSE_CODE");r(o);return}let s=new Ye(e.buffer,e.byteOffset+2,e.length-2);if(!this._skipUTF8Validation&&!Dn(s)){let o=this.createError(Error,"invalid UTF-8 sequence",!0,1007,"WS_ERR_I\
    NVALID_UTF8");r(o);return}this._loop=!1,this.emit("conclude",n,s),this.end()}this._state=L;return}this._allowSynchronousEvents?(this.emit(this._opcode===9?"ping":"pong",e),this._state=L):(this._state=xt,setImmediate(()=>{this.emit(this._opcode===9?"ping":"pong",e),this._state=L,this.startLoop(r)}))}createError(e,r,n,s,o){this._loop=!1,this._errored=!0;let i=new e(n?`Invalid WebSocket frame: ${r}`:
    r);return Error.captureStackTrace(i,this.createError),i.code=o,i[Fi]=s,i}};qn.exports=cr});var dr=k((of,Gn)=>{"use strict";var{Duplex:sf}=require("stream"),{randomFillSync:Hi}=require("crypto"),{types:{isUint8Array:Vi}}=require("util"),Wn=xe(),{EMPTY_BUFFER:Ki,kWebSocket:Yi,NOOP:zi}=z(),{isBlob:Oe,isValidStatusCode:Ji}=be(),{mask:jn,toBuffer:ue}=He(),$=Symbol("kByteLength"),Xi=Buffer.alloc(4),bt=8*1024,de,Re=bt,q=0,Zi=1,Qi=2,fr=class t{constructor(e,r,n){this._extensions=r||{},n&&(this.
    _generateMask=n,this._maskBuffer=Buffer.alloc(4)),this._socket=e,this._firstFragment=!0,this._compress=!1,this._bufferedBytes=0,this._queue=[],this._state=q,this.onerror=zi,this[Yi]=void 0}static frame(e,r){let n,s=!1,o=2,i=!1;r.mask&&(n=r.maskBuffer||Xi,r.generateMask?r.generateMask(n):(Re===bt&&(de===void 0&&(de=Buffer.alloc(bt)),Hi(de,0,bt),Re=0),n[0]=de[Re++],n[1]=de[Re++],n[2]=de[Re++],n[3]=de[Re++]),
    i=(n[0]|n[1]|n[2]|n[3])===0,o=6);let a;typeof e=="string"?(!r.mask||i)&&r[$]!==void 0?a=r[$]:(e=Buffer.from(e),a=e.length):(a=e.length,s=r.mask&&r.readOnly&&!i);let c=a;a>=65536?(o+=8,c=127):a>125&&(o+=2,c=126);let f=Buffer.allocUnsafe(s?a+o:o);return f[0]=r.fin?r.opcode|128:r.opcode,r.rsv1&&(f[0]|=64),f[1]=c,c===126?f.writeUInt16BE(a,2):c===127&&(f[2]=f[3]=0,f.writeUIntBE(a,4,6)),r.mask?(f[1]|=128,
    f[o-4]=n[0],f[o-3]=n[1],f[o-2]=n[2],f[o-1]=n[3],a?i?[f,e]:s?(jn(e,n,f,o,a),[f]):(jn(e,n,e,0,a),[f,e]):[f]):a?[f,e]:[f]}close(e,r,n,s){let o;if(e===void 0)o=Ki;else{if(typeof e!="number"||!Ji(e))throw new TypeError("First argument must be a valid error code number");if(r===void 0||!r.length)o=Buffer.allocUnsafe(2),o.writeUInt16BE(e,0);else{let a=Buffer.byteLength(r);if(a>123)throw new RangeError("T\
    he message must not be greater than 123 bytes");if(o=Buffer.allocUnsafe(2+a),o.writeUInt16BE(e,0),typeof r=="string")o.write(r,2);else if(Vi(r))o.set(r,2);else throw new TypeError("Second argument must be a string or a Uint8Array")}}let i={[$]:o.length,fin:!0,generateMask:this._generateMask,mask:n,maskBuffer:this._maskBuffer,opcode:8,readOnly:!1,rsv1:!1};this._state!==q?this.enqueue([this.dispatch,
    o,!1,i,s]):this.sendFrame(t.frame(o,i),s)}ping(e,r,n){let s,o;if(typeof e=="string"?(s=Buffer.byteLength(e),o=!1):Oe(e)?(s=e.size,o=!1):(e=ue(e),s=e.length,o=ue.readOnly),s>125)throw new RangeError("The data size must not be greater than 125 bytes");let i={[$]:s,fin:!0,generateMask:this._generateMask,mask:r,maskBuffer:this._maskBuffer,opcode:9,readOnly:o,rsv1:!1};Oe(e)?this._state!==q?this.enqueue(
    [this.getBlobData,e,!1,i,n]):this.getBlobData(e,!1,i,n):this._state!==q?this.enqueue([this.dispatch,e,!1,i,n]):this.sendFrame(t.frame(e,i),n)}pong(e,r,n){let s,o;if(typeof e=="string"?(s=Buffer.byteLength(e),o=!1):Oe(e)?(s=e.size,o=!1):(e=ue(e),s=e.length,o=ue.readOnly),s>125)throw new RangeError("The data size must not be greater than 125 bytes");let i={[$]:s,fin:!0,generateMask:this._generateMask,
    mask:r,maskBuffer:this._maskBuffer,opcode:10,readOnly:o,rsv1:!1};Oe(e)?this._state!==q?this.enqueue([this.getBlobData,e,!1,i,n]):this.getBlobData(e,!1,i,n):this._state!==q?this.enqueue([this.dispatch,e,!1,i,n]):this.sendFrame(t.frame(e,i),n)}send(e,r,n){let s=this._extensions[Wn.extensionName],o=r.binary?2:1,i=r.compress,a,c;typeof e=="string"?(a=Buffer.byteLength(e),c=!1):Oe(e)?(a=e.size,c=!1):(e=
    ue(e),a=e.length,c=ue.readOnly),this._firstFragment?(this._firstFragment=!1,i&&s&&s.params[s._isServer?"server_no_context_takeover":"client_no_context_takeover"]&&(i=a>=s._threshold),this._compress=i):(i=!1,o=0),r.fin&&(this._firstFragment=!0);let f={[$]:a,fin:r.fin,generateMask:this._generateMask,mask:r.mask,maskBuffer:this._maskBuffer,opcode:o,readOnly:c,rsv1:i};Oe(e)?this._state!==q?this.enqueue(
    [this.getBlobData,e,this._compress,f,n]):this.getBlobData(e,this._compress,f,n):this._state!==q?this.enqueue([this.dispatch,e,this._compress,f,n]):this.dispatch(e,this._compress,f,n)}getBlobData(e,r,n,s){this._bufferedBytes+=n[$],this._state=Qi,e.arrayBuffer().then(o=>{if(this._socket.destroyed){let a=new Error("The socket was closed while the blob was being read");process.nextTick(ur,this,a,s);return}
    this._bufferedBytes-=n[$];let i=ue(o);r?this.dispatch(i,r,n,s):(this._state=q,this.sendFrame(t.frame(i,n),s),this.dequeue())}).catch(o=>{process.nextTick(ea,this,o,s)})}dispatch(e,r,n,s){if(!r){this.sendFrame(t.frame(e,n),s);return}let o=this._extensions[Wn.extensionName];this._bufferedBytes+=n[$],this._state=Zi,o.compress(e,n.fin,(i,a)=>{if(this._socket.destroyed){let c=new Error("The socket was \
    closed while data was being compressed");ur(this,c,s);return}this._bufferedBytes-=n[$],this._state=q,n.readOnly=!1,this.sendFrame(t.frame(a,n),s),this.dequeue()})}dequeue(){for(;this._state===q&&this._queue.length;){let e=this._queue.shift();this._bufferedBytes-=e[3][$],Reflect.apply(e[0],this,e.slice(1))}}enqueue(e){this._bufferedBytes+=e[3][$],this._queue.push(e)}sendFrame(e,r){e.length===2?(this.
    _socket.cork(),this._socket.write(e[0]),this._socket.write(e[1],r),this._socket.uncork()):this._socket.write(e[0],r)}};Gn.exports=fr;function ur(t,e,r){typeof r=="function"&&r(e);for(let n=0;n<t._queue.length;n++){let s=t._queue[n],o=s[s.length-1];typeof o=="function"&&o(e)}}function ea(t,e,r){ur(t,e,r),t.onerror(e)}});var Qn=k((af,Zn)=>{"use strict";var{kForOnEventAttribute:ze,kListener:hr}=z(),Hn=Symbol("kCode"),Vn=Symbol("kData"),Kn=Symbol("kError"),Yn=Symbol("kMessage"),zn=Symbol("kReason"),Ce=Symbol("kTarget"),Jn=Symbol("kType"),Xn=Symbol("kWasClean"),X=class{constructor(e){this[Ce]=null,this[Jn]=e}get target(){return this[Ce]}get type(){return this[Jn]}};Object.defineProperty(X.prototype,"target",{enumerable:!0});
    Object.defineProperty(X.prototype,"type",{enumerable:!0});var he=class extends X{constructor(e,r={}){super(e),this[Hn]=r.code===void 0?0:r.code,this[zn]=r.reason===void 0?"":r.reason,this[Xn]=r.wasClean===void 0?!1:r.wasClean}get code(){return this[Hn]}get reason(){return this[zn]}get wasClean(){return this[Xn]}};Object.defineProperty(he.prototype,"code",{enumerable:!0});Object.defineProperty(he.prototype,
    "reason",{enumerable:!0});Object.defineProperty(he.prototype,"wasClean",{enumerable:!0});var ve=class extends X{constructor(e,r={}){super(e),this[Kn]=r.error===void 0?null:r.error,this[Yn]=r.message===void 0?"":r.message}get error(){return this[Kn]}get message(){return this[Yn]}};Object.defineProperty(ve.prototype,"error",{enumerable:!0});Object.defineProperty(ve.prototype,"message",{enumerable:!0});
    var Je=class extends X{constructor(e,r={}){super(e),this[Vn]=r.data===void 0?null:r.data}get data(){return this[Vn]}};Object.defineProperty(Je.prototype,"data",{enumerable:!0});var ta={addEventListener(t,e,r={}){for(let s of this.listeners(t))if(!r[ze]&&s[hr]===e&&!s[ze])return;let n;if(t==="message")n=function(o,i){let a=new Je("message",{data:i?o:o.toString()});a[Ce]=this,Tt(e,this,a)};else if(t===
    "close")n=function(o,i){let a=new he("close",{code:o,reason:i.toString(),wasClean:this._closeFrameReceived&&this._closeFrameSent});a[Ce]=this,Tt(e,this,a)};else if(t==="error")n=function(o){let i=new ve("error",{error:o,message:o.message});i[Ce]=this,Tt(e,this,i)};else if(t==="open")n=function(){let o=new X("open");o[Ce]=this,Tt(e,this,o)};else return;n[ze]=!!r[ze],n[hr]=e,r.once?this.once(t,n):this.
    on(t,n)},removeEventListener(t,e){for(let r of this.listeners(t))if(r[hr]===e&&!r[ze]){this.removeListener(t,r);break}}};Zn.exports={CloseEvent:he,ErrorEvent:ve,Event:X,EventTarget:ta,MessageEvent:Je};function Tt(t,e,r){typeof t=="object"&&t.handleEvent?t.handleEvent.call(t,r):t.call(e,r)}});var Ot=k((cf,es)=>{"use strict";var{tokenChars:Xe}=be();function Y(t,e,r){t[e]===void 0?t[e]=[r]:t[e].push(r)}function ra(t){let e=Object.create(null),r=Object.create(null),n=!1,s=!1,o=!1,i,a,c=-1,f=-1,l=-1,u=0;for(;u<t.length;u++)if(f=t.charCodeAt(u),i===void 0)if(l===-1&&Xe[f]===1)c===-1&&(c=u);else if(u!==0&&(f===32||f===9))l===-1&&c!==-1&&(l=u);else if(f===59||f===44){if(c===-1)throw new SyntaxError(
    `Unexpected character at index ${u}`);l===-1&&(l=u);let h=t.slice(c,l);f===44?(Y(e,h,r),r=Object.create(null)):i=h,c=l=-1}else throw new SyntaxError(`Unexpected character at index ${u}`);else if(a===void 0)if(l===-1&&Xe[f]===1)c===-1&&(c=u);else if(f===32||f===9)l===-1&&c!==-1&&(l=u);else if(f===59||f===44){if(c===-1)throw new SyntaxError(`Unexpected character at index ${u}`);l===-1&&(l=u),Y(r,t.slice(
    c,l),!0),f===44&&(Y(e,i,r),r=Object.create(null),i=void 0),c=l=-1}else if(f===61&&c!==-1&&l===-1)a=t.slice(c,u),c=l=-1;else throw new SyntaxError(`Unexpected character at index ${u}`);else if(s){if(Xe[f]!==1)throw new SyntaxError(`Unexpected character at index ${u}`);c===-1?c=u:n||(n=!0),s=!1}else if(o)if(Xe[f]===1)c===-1&&(c=u);else if(f===34&&c!==-1)o=!1,l=u;else if(f===92)s=!0;else throw new SyntaxError(
    `Unexpected character at index ${u}`);else if(f===34&&t.charCodeAt(u-1)===61)o=!0;else if(l===-1&&Xe[f]===1)c===-1&&(c=u);else if(c!==-1&&(f===32||f===9))l===-1&&(l=u);else if(f===59||f===44){if(c===-1)throw new SyntaxError(`Unexpected character at index ${u}`);l===-1&&(l=u);let h=t.slice(c,l);n&&(h=h.replace(/\\/g,""),n=!1),Y(r,a,h),f===44&&(Y(e,i,r),r=Object.create(null),i=void 0),a=void 0,c=l=-1}else
    throw new SyntaxError(`Unexpected character at index ${u}`);if(c===-1||o||f===32||f===9)throw new SyntaxError("Unexpected end of input");l===-1&&(l=u);let d=t.slice(c,l);return i===void 0?Y(e,d,r):(a===void 0?Y(r,d,!0):n?Y(r,a,d.replace(/\\/g,"")):Y(r,a,d),Y(e,i,r)),e}function na(t){return Object.keys(t).map(e=>{let r=t[e];return Array.isArray(r)||(r=[r]),r.map(n=>[e].concat(Object.keys(n).map(s=>{
    let o=n[s];return Array.isArray(o)||(o=[o]),o.map(i=>i===!0?s:`${s}=${i}`).join("; ")})).join("; ")).join(", ")}).join(", ")}es.exports={format:na,parse:ra}});var vt=k((uf,us)=>{"use strict";var sa=require("events"),oa=require("https"),ia=require("http"),ss=require("net"),ts=require("querystring"),aa=require("tls"),{randomBytes:ca,createHash:la}=require("crypto"),{Duplex:lf,Readable:ff}=require("stream"),{URL:Rt}=require("url"),te=xe(),fa=lr(),ua=dr(),{isBlob:da}=be(),{BINARY_TYPES:rs,CLOSE_TIMEOUT:ha,EMPTY_BUFFER:Ze,GUID:pa,kForOnEventAttribute:pr,kListener:ma,
    kStatusCode:ga,kWebSocket:R,NOOP:ya}=z(),{EventTarget:{addEventListener:_a,removeEventListener:Sa}}=Qn(),{format:wa,parse:Ea}=Ot(),{toBuffer:xa}=He(),Qe=Symbol("kAborted"),mr=[8,13],Z=["CONNECTING","OPEN","CLOSING","CLOSED"],ba=/^[!#$%&'*+\-.0-9A-Z^_`|a-z~]+$/,x=class t extends sa{constructor(e,r,n){super(),this._binaryType=rs[0],this._closeCode=1006,this._closeFrameReceived=!1,this._closeFrameSent=
    !1,this._closeMessage=Ze,this._closeTimer=null,this._errorEmitted=!1,this._extensions={},this._paused=!1,this._protocol="",this._readyState=t.CONNECTING,this._receiver=null,this._sender=null,this._socket=null,e!==null?(this._bufferedAmount=0,this._isServer=!1,this._redirects=0,r===void 0?!n||n.protocols===void 0?r=[]:Array.isArray(n.protocols)?r=n.protocols:r=[n.protocols]:Array.isArray(r)||(typeof r==
    "object"&&r!==null?(n=r,n.protocols===void 0?r=[]:Array.isArray(n.protocols)?r=n.protocols:r=[n.protocols]):r=[r]),n=os(this,e,r,n)):this._isServer=!0,n.autoPong&&(this._autoPong=!0,this._autoPongComplete=()=>ka(this),this._pendingAutoPongs=0,this._maxPendingAutoPongs=n.maxPendingAutoPongs|0),this._closeTimeout=n.closeTimeout}get binaryType(){return this._binaryType}set binaryType(e){rs.includes(e)&&
    (this._binaryType=e,this._receiver&&(this._receiver._binaryType=e))}get bufferedAmount(){return this._socket?this._socket._writableState.length+this._sender._bufferedBytes:this._bufferedAmount}get extensions(){return Object.keys(this._extensions).join()}get isPaused(){return this._paused}get onclose(){return null}get onerror(){return null}get onopen(){return null}get onmessage(){return null}get protocol(){
    return this._protocol}get readyState(){return this._readyState}get url(){return this._url}setSocket(e,r,n){let s=new fa({allowSynchronousEvents:n.allowSynchronousEvents,binaryType:this.binaryType,extensions:this._extensions,isServer:this._isServer,maxBufferedChunks:n.maxBufferedChunks,maxFragments:n.maxFragments,maxPayload:n.maxPayload,skipUTF8Validation:n.skipUTF8Validation}),o=new ua(e,this._extensions,
    n.generateMask);this._receiver=s,this._sender=o,this._socket=e,s[R]=this,o[R]=this,e[R]=this,s.on("conclude",Ra),s.on("drain",Ca),s.on("error",va),s.on("message",Na),s.on("ping",Pa),s.on("pong",Aa),o.onerror=Ia,e.setTimeout&&e.setTimeout(0),e.setNoDelay&&e.setNoDelay(),r.length>0&&e.unshift(r),e.on("close",cs),e.on("data",Ct),e.on("end",ls),e.on("error",fs),this._readyState=t.OPEN,this.emit("open")}emitClose(){
    if(!this._socket){this._readyState=t.CLOSED,this.emit("close",this._closeCode,this._closeMessage);return}this._extensions[te.extensionName]&&this._extensions[te.extensionName].cleanup(),this._receiver.removeAllListeners(),this._readyState=t.CLOSED,this.emit("close",this._closeCode,this._closeMessage)}close(e,r){if(this.readyState!==t.CLOSED){if(this.readyState===t.CONNECTING){P(this,this._req,"Web\
    Socket was closed before the connection was established");return}if(this.readyState===t.CLOSING){this._closeFrameSent&&(this._closeFrameReceived||this._receiver._writableState.errorEmitted)&&this._socket.end();return}this._sender.close(e,r,!this._isServer,n=>{n||(this._closeFrameSent=!0,(this._closeFrameReceived||this._receiver._writableState.errorEmitted)&&this._socket.end())}),this._readyState=t.
    CLOSING,as(this)}}pause(){this.readyState===t.CONNECTING||this.readyState===t.CLOSED||(this._paused=!0,this._socket.pause())}ping(e,r,n){if(this.readyState===t.CONNECTING)throw new Error("WebSocket is not open: readyState 0 (CONNECTING)");if(typeof e=="function"?(n=e,e=r=void 0):typeof r=="function"&&(n=r,r=void 0),typeof e=="number"&&(e=e.toString()),this.readyState!==t.OPEN){gr(this,e,n);return}
    r===void 0&&(r=!this._isServer),this._sender.ping(e||Ze,r,n)}pong(e,r,n){if(this.readyState===t.CONNECTING)throw new Error("WebSocket is not open: readyState 0 (CONNECTING)");if(typeof e=="function"?(n=e,e=r=void 0):typeof r=="function"&&(n=r,r=void 0),typeof e=="number"&&(e=e.toString()),this.readyState!==t.OPEN){gr(this,e,n);return}r===void 0&&(r=!this._isServer),this._sender.pong(e||Ze,r,n)}resume(){
    this.readyState===t.CONNECTING||this.readyState===t.CLOSED||(this._paused=!1,this._receiver._writableState.needDrain||this._socket.resume())}send(e,r,n){if(this.readyState===t.CONNECTING)throw new Error("WebSocket is not open: readyState 0 (CONNECTING)");if(typeof r=="function"&&(n=r,r={}),typeof e=="number"&&(e=e.toString()),this.readyState!==t.OPEN){gr(this,e,n);return}let s={binary:typeof e!="s\
    tring",mask:!this._isServer,compress:!0,fin:!0,...r};this._extensions[te.extensionName]||(s.compress=!1),this._sender.send(e||Ze,s,n)}terminate(){if(this.readyState!==t.CLOSED){if(this.readyState===t.CONNECTING){P(this,this._req,"WebSocket was closed before the connection was established");return}this._socket&&(this._readyState=t.CLOSING,this._socket.destroy())}}};Object.defineProperty(x,"CONNECTI\
    NG",{enumerable:!0,value:Z.indexOf("CONNECTING")});Object.defineProperty(x.prototype,"CONNECTING",{enumerable:!0,value:Z.indexOf("CONNECTING")});Object.defineProperty(x,"OPEN",{enumerable:!0,value:Z.indexOf("OPEN")});Object.defineProperty(x.prototype,"OPEN",{enumerable:!0,value:Z.indexOf("OPEN")});Object.defineProperty(x,"CLOSING",{enumerable:!0,value:Z.indexOf("CLOSING")});Object.defineProperty(x.
    prototype,"CLOSING",{enumerable:!0,value:Z.indexOf("CLOSING")});Object.defineProperty(x,"CLOSED",{enumerable:!0,value:Z.indexOf("CLOSED")});Object.defineProperty(x.prototype,"CLOSED",{enumerable:!0,value:Z.indexOf("CLOSED")});["binaryType","bufferedAmount","extensions","isPaused","protocol","readyState","url"].forEach(t=>{Object.defineProperty(x.prototype,t,{enumerable:!0})});["open","error","clos\
    e","message"].forEach(t=>{Object.defineProperty(x.prototype,`on${t}`,{enumerable:!0,get(){for(let e of this.listeners(t))if(e[pr])return e[ma];return null},set(e){for(let r of this.listeners(t))if(r[pr]){this.removeListener(t,r);break}typeof e=="function"&&this.addEventListener(t,e,{[pr]:!0})}})});x.prototype.addEventListener=_a;x.prototype.removeEventListener=Sa;us.exports=x;function os(t,e,r,n){
    let s={allowSynchronousEvents:!0,autoPong:!0,closeTimeout:ha,protocolVersion:mr[1],maxBufferedChunks:262144,maxFragments:16384,maxPayload:104857600,maxPendingAutoPongs:60,skipUTF8Validation:!1,perMessageDeflate:!0,followRedirects:!1,maxRedirects:10,...n,socketPath:void 0,hostname:void 0,protocol:void 0,protocols:void 0,timeout:void 0,method:"GET",host:void 0,path:void 0,port:void 0};if(!mr.includes(
    s.protocolVersion))throw new RangeError(`Unsupported protocol version: ${s.protocolVersion} (supported versions: ${mr.join(", ")})`);let o;if(e instanceof Rt)o=e;else try{o=new Rt(e)}catch{throw new SyntaxError(`Invalid URL: ${e}`)}(o.protocol==="http:"||o.protocol==="https:")&&(o=new Rt(o),o.protocol=o.protocol==="http:"?"ws:":"wss:"),t._url=o.href;let i=o.protocol==="wss:",a=o.protocol==="ws+uni\
    x:",c;if(o.protocol!=="ws:"&&!i&&!a?c=`The URL's protocol must be one of "ws:", "wss:", "http:", "https:", or "ws+unix:"`:a&&!o.pathname?c="The URL's pathname is empty":o.hash&&(c="The URL contains a fragment identifier"),c){let p=new SyntaxError(c);if(t._redirects===0)throw p;et(t,p);return}let f=i?443:80,l=ca(16).toString("base64"),u=i?oa.request:ia.request,d=new Set,h;if(s.createConnection=s.createConnection||
    (i?Oa:Ta),s.defaultPort=s.defaultPort||f,s.port=o.port||f,s.host=o.hostname.startsWith("[")?o.hostname.slice(1,-1):o.hostname,s.headers={...s.headers,"Sec-WebSocket-Version":s.protocolVersion,"Sec-WebSocket-Key":l,Connection:"Upgrade",Upgrade:"websocket"},s.path=o.pathname+o.search,s.timeout=s.handshakeTimeout,s.perMessageDeflate&&(h=new te({...s.perMessageDeflate,isServer:!1,maxPayload:s.maxPayload}),
    s.headers["Sec-WebSocket-Extensions"]=wa({[te.extensionName]:h.offer()})),r.length){for(let p of r){if(typeof p!="string"||!ba.test(p)||d.has(p))throw new SyntaxError("An invalid or duplicated subprotocol was specified");d.add(p)}s.headers["Sec-WebSocket-Protocol"]=r.join(",")}if(s.origin&&(s.protocolVersion<13?s.headers["Sec-WebSocket-Origin"]=s.origin:s.headers.Origin=s.origin),o.username||o.password){
    let p=ts.unescape(o.username),_=ts.unescape(o.password);s.auth=`${p}:${_}`}if(a){let p=s.path.indexOf(":");p===-1?(s.socketPath=s.path,s.path=""):(s.socketPath=s.path.slice(0,p),s.path=s.path.slice(p+1))}let m;if(s.followRedirects){if(t._redirects===0){t._originalIpc=a,t._originalSecure=i,t._originalHostOrSocketPath=a?s.socketPath:o.host;let p=n&&n.headers;if(n={...n,headers:{}},p)for(let[_,B]of Object.
    entries(p))n.headers[_.toLowerCase()]=B}else if(t.listenerCount("redirect")===0){let p=a?t._originalIpc?s.socketPath===t._originalHostOrSocketPath:!1:t._originalIpc?!1:o.host===t._originalHostOrSocketPath;(!p||t._originalSecure&&!i)&&(delete s.headers.authorization,delete s.headers.cookie,p||delete s.headers.host,s.auth=void 0)}s.auth&&!n.headers.authorization&&(n.headers.authorization="Basic "+Buffer.
    from(s.auth).toString("base64"));try{m=t._req=u(s)}catch(p){if(t._redirects===0)throw p;et(t,p);return}t._redirects&&t.emit("redirect",t.url,m)}else m=t._req=u(s);return s.timeout&&m.on("timeout",()=>{P(t,m,"Opening handshake has timed out")}),m.on("error",p=>{m===null||m[Qe]||(m=t._req=null,et(t,p))}),m.on("information",p=>{m[Qe]||P(t,m,`Unexpected server response: ${p.statusCode}`)}),m.on("respo\
    nse",p=>{if(m[Qe])return;let _=p.headers.location,B=p.statusCode;if(_&&s.followRedirects&&B>=300&&B<400){if(++t._redirects>s.maxRedirects){P(t,m,"Maximum redirects exceeded");return}m.abort();let j;try{j=new Rt(_,e)}catch{let G=new SyntaxError(`Invalid URL: ${_}`);et(t,G);return}os(t,j,r,n)}else t.emit("unexpected-response",m,p)||P(t,m,`Unexpected server response: ${p.statusCode}`)}),m.on("upgrade",
    (p,_,B)=>{if(m[Qe]||(t.emit("upgrade",p),t.readyState!==x.CONNECTING))return;m=t._req=null;let j=p.headers.upgrade;if(j===void 0||j.toLowerCase()!=="websocket"){P(t,_,"Invalid Upgrade header");return}let re=la("sha1").update(l+pa).digest("base64");if(p.headers["sec-websocket-accept"]!==re){P(t,_,"Invalid Sec-WebSocket-Accept header");return}let G=p.headers["sec-websocket-protocol"],ne;if(G!==void 0?
    d.size?d.has(G)||(ne="Server sent an invalid subprotocol"):ne="Server sent a subprotocol but none was requested":d.size&&(ne="Server sent no subprotocol"),ne){P(t,_,ne);return}G&&(t._protocol=G);let at=p.headers["sec-websocket-extensions"];if(at!==void 0){if(!h){P(t,_,"Server sent a Sec-WebSocket-Extensions header but no extension was requested");return}let Ae;try{Ae=Ea(at)}catch{P(t,_,"Invalid Se\
    c-WebSocket-Extensions header");return}let ct=Object.keys(Ae);if(ct.length!==1||ct[0]!==te.extensionName){P(t,_,"Server indicated an extension that was not requested");return}try{h.accept(Ae[te.extensionName])}catch{P(t,_,"Invalid Sec-WebSocket-Extensions header");return}t._extensions[te.extensionName]=h}t.setSocket(_,B,{allowSynchronousEvents:s.allowSynchronousEvents,generateMask:s.generateMask,maxBufferedChunks:s.
    maxBufferedChunks,maxFragments:s.maxFragments,maxPayload:s.maxPayload,skipUTF8Validation:s.skipUTF8Validation})}),s.finishRequest?s.finishRequest(m,t):m.end(),s}function et(t,e){t._readyState=x.CLOSING,t._errorEmitted=!0,t.emit("error",e),t.emitClose()}function Ta(t){return t.path=t.socketPath,ss.connect(t)}function Oa(t){return t.path=void 0,!t.servername&&t.servername!==""&&(t.servername=ss.isIP(
    t.host)?"":t.host),aa.connect(t)}function P(t,e,r){t._readyState=x.CLOSING;let n=new Error(r);Error.captureStackTrace(n,P),e.setHeader?(e[Qe]=!0,e.abort(),e.socket&&!e.socket.destroyed&&e.socket.destroy(),process.nextTick(et,t,n)):(e.destroy(n),e.once("error",t.emit.bind(t,"error")),e.once("close",t.emitClose.bind(t)))}function gr(t,e,r){if(e){let n=da(e)?e.size:xa(e).length;t._socket?t._sender._bufferedBytes+=
    n:t._bufferedAmount+=n}if(r){let n=new Error(`WebSocket is not open: readyState ${t.readyState} (${Z[t.readyState]})`);process.nextTick(r,n)}}function Ra(t,e){let r=this[R];r._closeFrameReceived=!0,r._closeCode=t,e.length===0?r._closeMessage=Ze:(r._closeMessage=Buffer.allocUnsafeSlow(e.length),r._closeMessage.set(e)),r._socket[R]!==void 0&&(r._socket.removeListener("data",Ct),process.nextTick(is,r.
    _socket),t===1005?r.close():r.close(t,e))}function Ca(){let t=this[R];t.isPaused||t._socket.resume()}function va(t){let e=this[R];e._socket[R]!==void 0&&(e._socket.removeListener("data",Ct),process.nextTick(is,e._socket),e.close(t[ga])),e._errorEmitted||(e._errorEmitted=!0,e.emit("error",t))}function ns(){this[R].emitClose()}function Na(t,e){this[R].emit("message",t,e)}function Pa(t){let e=this[R];
    e._autoPong&&e.readyState===x.OPEN&&(e._maxPendingAutoPongs>0&&e._pendingAutoPongs>=e._maxPendingAutoPongs?e.terminate():(e._pendingAutoPongs++,e.pong(t,!this._isServer,e._autoPongComplete))),e.emit("ping",t)}function ka(t){t._pendingAutoPongs--}function Aa(t){this[R].emit("pong",t)}function is(t){t.resume()}function Ia(t){let e=this[R];e.readyState!==x.CLOSED&&(e.readyState===x.OPEN&&(e._readyState=
    x.CLOSING,as(e)),this._socket.end(),e._errorEmitted||(e._errorEmitted=!0,e.emit("error",t)))}function as(t){t._closeTimer=setTimeout(t._socket.destroy.bind(t._socket),t._closeTimeout)}function cs(){let t=this[R];if(this.removeListener("close",cs),this.removeListener("data",Ct),this.removeListener("end",ls),t._readyState=x.CLOSING,!this._readableState.endEmitted&&!t._closeFrameReceived&&!t._receiver.
    _writableState.errorEmitted&&this._readableState.length!==0){let e=this.read(this._readableState.length);t._receiver.write(e)}t._receiver.end(),this[R]=void 0,clearTimeout(t._closeTimer),t._receiver._writableState.finished||t._receiver._writableState.errorEmitted?t.emitClose():(t._receiver.on("error",ns),t._receiver.on("finish",ns))}function Ct(t){this[R]._receiver.write(t)||this.pause()}function ls(){
    let t=this[R];t._readyState=x.CLOSING,t._receiver.end(),this.end()}function fs(){let t=this[R];this.removeListener("error",fs),this.on("error",ya),t&&(t._readyState=x.CLOSING,this.destroy())}});var ms=k((hf,ps)=>{"use strict";var df=vt(),{Duplex:La}=require("stream");function ds(t){t.emit("close")}function $a(){!this.destroyed&&this._writableState.finished&&this.destroy()}function hs(t){this.removeListener("error",hs),this.destroy(),this.listenerCount("error")===0&&this.emit("error",t)}function Ma(t,e){let r=!0,n=new La({...e,autoDestroy:!1,emitClose:!1,objectMode:!1,writableObjectMode:!1});
    return t.on("message",function(o,i){let a=!i&&n._readableState.objectMode?o.toString():o;n.push(a)||t.pause()}),t.once("error",function(o){n.destroyed||(r=!1,n.destroy(o))}),t.once("close",function(){n.destroyed||n.push(null)}),n._destroy=function(s,o){if(t.readyState===t.CLOSED){o(s),process.nextTick(ds,n);return}let i=!1;t.once("error",function(c){i=!0,o(c)}),t.once("close",function(){i||o(s),process.
    nextTick(ds,n)}),r&&t.terminate()},n._final=function(s){if(t.readyState===t.CONNECTING){t.once("open",function(){n._final(s)});return}t._socket!==null&&(t._socket._writableState.finished?(s(),n._readableState.endEmitted&&n.destroy()):(t._socket.once("finish",function(){s()}),t.close()))},n._read=function(){t.isPaused&&t.resume()},n._write=function(s,o,i){if(t.readyState===t.CONNECTING){t.once("ope\
    n",function(){n._write(s,o,i)});return}t.send(s,i)},n.on("end",$a),n.on("error",hs),n}ps.exports=Ma});var yr=k((pf,gs)=>{"use strict";var{tokenChars:Da}=be();function Ba(t){let e=new Set,r=-1,n=-1,s=0;for(s;s<t.length;s++){let i=t.charCodeAt(s);if(n===-1&&Da[i]===1)r===-1&&(r=s);else if(s!==0&&(i===32||i===9))n===-1&&r!==-1&&(n=s);else if(i===44){if(r===-1)throw new SyntaxError(`Unexpected character at index ${s}`);n===-1&&(n=s);let a=t.slice(r,n);if(e.has(a))throw new SyntaxError(`The "${a}" subp\
    rotocol is duplicated`);e.add(a),r=n=-1}else throw new SyntaxError(`Unexpected character at index ${s}`)}if(r===-1||n!==-1)throw new SyntaxError("Unexpected end of input");let o=t.slice(r,s);if(e.has(o))throw new SyntaxError(`The "${o}" subprotocol is duplicated`);return e.add(o),e}gs.exports={parse:Ba}});var bs=k((gf,xs)=>{"use strict";var Ua=require("events"),Nt=require("http"),{Duplex:mf}=require("stream"),{createHash:Fa}=require("crypto"),ys=Ot(),pe=xe(),qa=yr(),Wa=vt(),{CLOSE_TIMEOUT:ja,GUID:Ga,kWebSocket:Ha}=z(),Va=/^[+/0-9A-Za-z]{22}==$/,_s=0,Ss=1,Es=2,_r=class extends Ua{constructor(e,r){if(super(),e={allowSynchronousEvents:!0,autoPong:!0,maxBufferedChunks:256*1024,maxFragments:16*1024,maxPayload:100*
    1024*1024,maxPendingAutoPongs:60,skipUTF8Validation:!1,perMessageDeflate:!1,handleProtocols:null,clientTracking:!0,closeTimeout:ja,verifyClient:null,noServer:!1,backlog:null,server:null,host:null,path:null,port:null,WebSocket:Wa,...e},e.port==null&&!e.server&&!e.noServer||e.port!=null&&(e.server||e.noServer)||e.server&&e.noServer)throw new TypeError('One and only one of the "port", "server", or "n\
    oServer" options must be specified');if(e.port!=null?(this._server=Nt.createServer((n,s)=>{let o=Nt.STATUS_CODES[426];s.writeHead(426,{Connection:"Upgrade","Content-Length":o.length,"Content-Type":"text/plain",Upgrade:"websocket"}),s.end(o)}),this._server.listen(e.port,e.host,e.backlog,r)):e.server&&(this._server=e.server),this._server){let n=this.emit.bind(this,"connection");this._removeListeners=
    Ka(this._server,{listening:this.emit.bind(this,"listening"),error:this.emit.bind(this,"error"),upgrade:(s,o,i)=>{this.handleUpgrade(s,o,i,n)}})}e.perMessageDeflate===!0&&(e.perMessageDeflate={}),e.clientTracking&&(this.clients=new Set,this._shouldEmitClose=!1),this.options=e,this._state=_s}address(){if(this.options.noServer)throw new Error('The server is operating in "noServer" mode');return this.
    _server?this._server.address():null}close(e){if(this._state===Es){e&&this.once("close",()=>{e(new Error("The server is not running"))}),process.nextTick(tt,this);return}if(e&&this.once("close",e),this._state!==Ss)if(this._state=Ss,this.options.noServer||this.options.server)this._server&&(this._removeListeners(),this._removeListeners=this._server=null),this.clients?this.clients.size?this._shouldEmitClose=
    !0:process.nextTick(tt,this):process.nextTick(tt,this);else{let r=this._server;this._removeListeners(),this._removeListeners=this._server=null,r.close(()=>{tt(this)})}}shouldHandle(e){if(this.options.path){let r=e.url.indexOf("?");if((r!==-1?e.url.slice(0,r):e.url)!==this.options.path)return!1}return!0}handleUpgrade(e,r,n,s){r.on("error",ws);let o=e.headers["sec-websocket-key"],i=e.headers.upgrade,
    a=e.headers["sec-websocket-version"];if(e.method!=="GET"){me(this,e,r,405,"Invalid HTTP method",{Allow:"GET"});return}if(i===void 0||i.toLowerCase()!=="websocket"){me(this,e,r,400,"Invalid Upgrade header");return}if(o===void 0||!Va.test(o)){me(this,e,r,400,"Missing or invalid Sec-WebSocket-Key header");return}if(a!=="13"&&a!=="8"){me(this,e,r,400,"Missing or invalid Sec-WebSocket-Version header",{
    "Sec-WebSocket-Version":"13, 8"});return}if(!this.shouldHandle(e)){rt(r,400);return}let c=e.headers["sec-websocket-protocol"],f=new Set;if(c!==void 0)try{f=qa.parse(c)}catch{me(this,e,r,400,"Invalid Sec-WebSocket-Protocol header");return}let l=e.headers["sec-websocket-extensions"],u={};if(this.options.perMessageDeflate&&l!==void 0){let d=new pe({...this.options.perMessageDeflate,isServer:!0,maxPayload:this.
    options.maxPayload});try{let h=ys.parse(l);h[pe.extensionName]&&(d.accept(h[pe.extensionName]),u[pe.extensionName]=d)}catch{me(this,e,r,400,"Invalid or unacceptable Sec-WebSocket-Extensions header");return}}if(this.options.verifyClient){let d={origin:e.headers[`${a==="8"?"sec-websocket-origin":"origin"}`],secure:!!(e.socket.authorized||e.socket.encrypted),req:e};if(this.options.verifyClient.length===
    2){this.options.verifyClient(d,(h,m,p,_)=>{if(!h)return rt(r,m||401,p,_);this.completeUpgrade(u,o,f,e,r,n,s)});return}if(!this.options.verifyClient(d))return rt(r,401)}this.completeUpgrade(u,o,f,e,r,n,s)}completeUpgrade(e,r,n,s,o,i,a){if(!o.readable||!o.writable)return o.destroy();if(o[Ha])throw new Error("server.handleUpgrade() was called more than once with the same socket, possibly due to a mis\
    configuration");if(this._state>_s)return rt(o,503);let f=["HTTP/1.1 101 Switching Protocols","Upgrade: websocket","Connection: Upgrade",`Sec-WebSocket-Accept: ${Fa("sha1").update(r+Ga).digest("base64")}`],l=new this.options.WebSocket(null,void 0,this.options);if(n.size){let u=this.options.handleProtocols?this.options.handleProtocols(n,s):n.values().next().value;u&&(f.push(`Sec-WebSocket-Protocol: ${u}`),
    l._protocol=u)}if(e[pe.extensionName]){let u=e[pe.extensionName].params,d=ys.format({[pe.extensionName]:[u]});f.push(`Sec-WebSocket-Extensions: ${d}`),l._extensions=e}this.emit("headers",f,s),o.write(f.concat(`\r
    `).join(`\r
    `)),o.removeListener("error",ws),l.setSocket(o,i,{allowSynchronousEvents:this.options.allowSynchronousEvents,maxBufferedChunks:this.options.maxBufferedChunks,maxFragments:this.options.maxFragments,maxPayload:this.options.maxPayload,skipUTF8Validation:this.options.skipUTF8Validation}),this.clients&&(this.clients.add(l),l.on("close",()=>{this.clients.delete(l),this._shouldEmitClose&&!this.clients.size&&
    process.nextTick(tt,this)})),a(l,s)}};xs.exports=_r;function Ka(t,e){for(let r of Object.keys(e))t.on(r,e[r]);return function(){for(let n of Object.keys(e))t.removeListener(n,e[n])}}function tt(t){t._state=Es,t.emit("close")}function ws(){this.destroy()}function rt(t,e,r,n){r=r||Nt.STATUS_CODES[e],n={Connection:"close","Content-Type":"text/html","Content-Length":Buffer.byteLength(r),...n},t.once("\
    finish",t.destroy),t.end(`HTTP/1.1 ${e} ${Nt.STATUS_CODES[e]}\r
    `+Object.keys(n).map(s=>`${s}: ${n[s]}`).join(`\r
    `)+`\r
    \r
    `+r)}function me(t,e,r,n,s,o){if(t.listenerCount("wsClientError")){let i=new Error(s);Error.captureStackTrace(i,me),t.emit("wsClientError",i,r,e)}else rt(r,n,s,o)}});var Ya,za,Ja,Xa,Za,Qa,Ts,ec,Os,Rs=w(()=>{Ya=Q(ms(),1),za=Q(Ot(),1),Ja=Q(xe(),1),Xa=Q(lr(),1),Za=Q(dr(),1),Qa=Q(yr(),1),Ts=Q(vt(),1),ec=Q(bs(),1),Os=Ts.default});function vs(t,e,r,n){let s=Buffer.from(n),o=`head -c "$1" | curl -sSk --noproxy '*' --max-time ${Cs} -H 'Content-Type: application/json' -H Expect: --data-binary @- "$2"`,i=new URLSearchParams({container:"crate",stdin:"true",stdout:"true",stderr:"true"});for(let a of["/bin/sh","-c",o,"sh",String(s.length),r])i.append("command",a);return new Promise((a,c)=>{let f=new Map(Object.values(nt).map(h=>[h,
    []])),l=h=>Buffer.concat(f.get(h)).toString(),u=new Os(t.url("Pod",`${e}/exec?${i.toString()}`),"v4.channel.k8s.io",t.credentials()),d=setTimeout(()=>u.terminate(),(Cs+10)*1e3);u.on("open",()=>u.send(Buffer.concat([Buffer.of(nt.stdin),s]))),u.on("message",h=>f.get(h[0])?.push(h.subarray(1))),u.on("error",h=>c(new Error(`cannot exec in ${e}: ${h.message}`))),u.on("close",()=>{clearTimeout(d),l(nt.status).
    includes('"Success"')?a(l(nt.stdout)):c(new Error(l(nt.stderr).trim()||`the exec in ${e} broke off`))})})}var nt,Cs,Ns=w(()=>{"use strict";Rs();nt={stdin:0,stdout:1,stderr:2,status:3},Cs=30});var E,C,M,D=w(()=>{"use strict";E=class extends Error{},C=class extends Error{},M=class extends Error{}});async function nc({config:{sql:t},kube:e}){if(t.via==="exec")return t.pods.map(s=>()=>Me(o=>vs(e,s,t.url,o)));let r={token:Buffer.from((await e.secret(t.token)).trim()).toString("latin1"),"content-type":"application/json"};return(await(0,Ps.lookup)(t.host,{all:!0}).catch(()=>[])).map(({address:s,family:o})=>{let i=new URL(`http://${o===6?`[${s}]`:s}:${ge.control}/exec`);return a=>Me(async c=>(await ie(
    i,{method:"POST",headers:r,agent:!1,timeout:a},c)).body)})}async function Pt(t){let e="no pod is running";for(let r of await nc(t))try{let n=await gt(r(rc)),s=r(tc);if(n&&!await le(s))return{...t,sql:s,clusterId:n};e=n?"it waits for its data nodes":"it has no master"}catch(n){e=b(n)}throw new E(`the cluster is not available: ${e}`)}var Ps,tc,rc,Sr=w(()=>{"use strict";Ps=require("node:dns/promises");
    fe();A();ut();v();N();Ns();D();tc=4e4,rc=2e3});function Ne({kube:t,config:e},r,n,s){return t.patch("ConfigMap",e.stateConfigMap,{metadata:{resourceVersion:s,annotations:{[r]:n&&JSON.stringify(n)}}})}function kt(t,e,r,n){let s={result:r,message:n,revision:t.config.revision,at:new Date().toISOString()};return Ne(t,e,s)}var At=w(()=>{"use strict"});async function sc({kube:t,config:e},r,n){let s={};for(let[o,i]of Object.entries(n.options))s[o]=typeof i=="string"?i:(await t.secret(i)).trim();return n.type==="s3"&&(s.region&&(s.endpoint??=`s3.${s.region}.amazonaws.com`),/^(5\.|6\.[012]\.)/.test(e.version)&&delete s.region),r==="restore"&&n.type!=="gcs"&&(s.readonly=!0),s}async function ks(t,e){return(await t("SELECT name FROM sys.repositories")).
    map(n=>n.name).filter(n=>n.startsWith($e[e]))}async function wr(t,e,r){for(let n of await ks(t,e))n!==r&&await As(t,n).catch(s=>{throw new E(`the repository ${n} is still in use: ${b(s)}`)})}function Pe({type:t,options:e}){let r=e.bucket??e.container??e.location;return n=>{let s=typeof r=="object"?`named in the Secret ${r.name}`:r;throw new M(`the ${t} store ${s} cannot be used. Check its address,\
     that it exists, and the credentials. CrateDB says: ${b(n).slice(0,600)}`)}}async function st(t,e,r){let{sql:n,clusterId:s}=t,o=await sc(t,e,r),i=$e[e]+qe([s,r.type,o]);if(await wr(n,e,i),(await ks(n,e)).includes(i))return i;let a=Object.keys(o).map(c=>`${y(c)} = ?`).join(", ");return await n(`CREATE REPOSITORY ${y(i)} TYPE ${r.type} WITH (${a})`,Object.values(o)).catch(async c=>{ae(c,T.repositoryExists)||
    (await As(n,i),Pe(r)(c))}),i}var As,Er=w(()=>{"use strict";A();v();je();N();D();As=(t,e)=>t(`DROP REPOSITORY ${y(e)}`).catch(I(T.repositoryUnknown))});var W,ot=w(()=>{"use strict";N();W=class t{sql;prefix;names;constructor(e,r,n){this.sql=e,this.prefix=r,this.names=n}static async read(e,r){let n=`cdk8s:${r}:`,s=await e("SELECT name FROM sys.roles WHERE name LIKE ?",[`${n}%`]);return new t(e,n,s.map(o=>o.name.slice(n.length)))}async add(e){this.names.includes(e)||await this.sql(`CREATE ROLE ${y(this.prefix+e)}`).catch(I(T.roleExists))}async remove(e){
    await this.sql(`DROP ROLE IF EXISTS ${y(this.prefix+e)}`)}}});function Is(t,e){return t.type==="all"||t.sections.includes("tables")?e.tables:It(t)}function Ls(t,e){let n=(t.snapshot==="latest"?e:e.filter(({name:a})=>a===t.snapshot)).filter(({state:a,tables:c})=>a==="SUCCESS"&&It(t).every(f=>c.includes(f))),s=n.find(({tables:a})=>a.length>0)??n[0];if(s)return s;let o=It(t).length>0?` that holds ${It(t).join(", ")}`:"",i=e.slice(0,5).map(({name:a,state:c})=>`${a}\
     (${c})`).join(", ");throw new C(`the store has no good snapshot "${t.snapshot}"${o}. ${i?`Its newest are ${i}.`:"It is empty or unreadable; check its address, basePath and credentials."}`)}function $s({type:t,tables:e,sections:r,partitions:n}){switch(t){case"tables":return[`TABLE ${e.map(s=>y(...s)).join(", ")}`,[]];case"partitions":return[`TABLE ${n.map(({table:o,columns:i})=>`${y(...o)} PARTITI\
    ON (${i.map(({name:a})=>`${y(a)} = ?`).join(", ")})`).join(", ")}`,n.flatMap(({columns:o})=>o.map(({value:i})=>i))];case"sections":return[[...new Set(r.map(s=>s==="users"||s==="privileges"?"USERMANAGEMENT":s.toUpperCase()))].join(", "),[]];default:return[t.toUpperCase(),[]]}}var It,Ms=w(()=>{"use strict";N();D();It=({tables:t,partitions:e})=>[...new Set([...t,...e.map(({table:r})=>r)].map(r=>r.join(
    ".")))]});async function Bs({kube:t,config:e},r){let{metadata:n}=await t.get("ConfigMap",e.stateConfigMap),s=JSON.parse(n.annotations?.[V.restore]??"null");return{progress:s?.id===r?s:void 0,version:n.resourceVersion}}async function xr(t,e){let r=Ds(t,e);return(await W.read(t.sql,"restored")).names.includes(r)||(await Bs(t,r)).progress?.phase==="done"}async function ic(t,e){return(await t("SELECT name, stat\
    e, relations FROM sys.snapshots WHERE repository = ? ORDER BY started DESC",[e])).map(({name:n,state:s,relations:o})=>({name:n,state:s,tables:[...new Set(o?.map(i=>`${i.table_schema}.${i.table_name}`))]}))}async function Us(t,e){return(await t("SELECT table_schema || '.' || table_name AS name FROM information_schema.tables")).map(n=>n.name).filter(n=>e.includes(n))}async function ac(t,e){let r=await Us(
    t,e),n=await t(`SELECT table_schema || '.' || table_name AS name, current_state, explanation FROM sys.allocations
         WHERE "primary" AND current_state IN ('UNASSIGNED', 'INITIALIZING') AND table_schema || '.' || table_name = ANY(?)`,[e]);if(n.some(o=>o.current_state==="INITIALIZING"||Jt.test(o.explanation??"")))throw new E("restored shards are starting");let s=new Set([...e.filter(o=>!r.includes(o)),...n.map(o=>o.name)]);if(s.size>0)throw new M(`${[...s].join(", ")} did not come back whole. ${n[0]?.explanation??
    ""} Drop the restored tables and retry, or name another snapshot.`)}async function cc(t,e,r,n,s,o){await Ne(t,V.restore,n,s);let[i,a]=$s(r);throw await t.sql(`RESTORE SNAPSHOT ${y(e,n.snapshot)} ${i} WITH (wait_for_completion = false)`,a).catch(async c=>{if(!(o&&ae(c,T.relationExists,T.partitionExists)))throw c instanceof K&&await Ne(t,V.restore,null),c}),await Ne(t,V.restore,{...n,phase:"started"}),
    S.info(`Restoring the snapshot ${n.snapshot}.`),new E(`restoring ${n.snapshot}`)}async function lc(t,e,r){let{sql:n}=t,s=Ds(t,r),{progress:o,version:i}=await Bs(t,s);if(o?.phase==="done")return;let[a]=await n("SELECT name FROM sys.snapshot_restore");if(a)throw new E(`restoring ${a.name}`);if(o?.phase==="claimed"&&Date.now()-o.at<oc)throw new E("another run is starting the restore");let c=await st(
    t,"restore",e),f=await ic(n,c).catch(Pe(e)),l=Ls({...r,snapshot:o?.snapshot??r.snapshot},f),u=Is(r,l),d=await Us(n,u);if(!o&&d.length>0&&r.type!=="partitions")throw new C(`${d.join(", ")} already exist, and a restore never overwrites a table. Drop them, list the others under tables, or remove restoreSnapshot.`);let h=await W.read(n,"restored");if(o?.phase!=="started"||u.length>0&&d.length===0){let m={
    id:s,phase:"claimed",snapshot:l.name,at:Date.now(),earlier:o?.earlier??h.names};return cc(t,c,r,m,i,o!==void 0)}await ac(n,u);for(let m of[...o.earlier,s])await h.add(m);return await Ne(t,V.restore,{...o,phase:"done"}),`restored ${l.name}`}async function Fs(t){let{restore:e}=t.config,r=e&&!await xr(t,e.request)?await lc(t,e.store,e.request):void 0;return await wr(t.sql,"restore"),r}var oc,Ds,br=w(
    ()=>{"use strict";fe();A();v();je();N();ot();At();Er();Ms();D();oc=6e4,Ds=({clusterId:t},{snapshot:e,type:r,tables:n,sections:s,partitions:o})=>qe([t,e,r,n,s,o.map(({table:i,columns:a})=>[i,a.map(({name:c,value:f})=>[c,f])])])});function fc(t,e){let r=t.filter(s=>s.state!=="IN_PROGRESS").sort((s,o)=>o.started-s.started||(s.name<o.name?1:-1)),n=0;return r.filter(s=>s.state==="SUCCESS"?++n>e:n>0)}async function uc(t,e,r){if(/ConcurrentSnapshot/.test(b(r)))throw new E("another snapshot is being taken or deleted");if(!/have primary shards/.test(b(r)))return Pe(e)(r);let n=await t(`SELECT DISTINCT table_schema || '.' || table_\
    name AS "table" FROM sys.allocations WHERE "primary" AND node_id IS NULL`);throw new M(`no snapshot was taken and none deleted, because ${n.map(({table:s})=>s).join(", ")||"a table"} lacks a primary shard. Bring its node back, or drop the table.`)}function Ws(){let t=new Tr;return async(e,r)=>{let n=e.config.backup;if(!n)throw new C("the cluster has no backups any more");let s=await Pt(e);await r.
    run("snapshot",()=>t.take(s,n))==="done"&&await r.run("retention",()=>t.prune(s,n))}}var qs,Tr,js=w(()=>{"use strict";qs=require("node:crypto");A();v();je();N();Sr();At();Er();br();D();Tr=class{suffix=`${new Date().toISOString().replace(/[-:]|\..*/g,"").toLowerCase()}-${(0,qs.randomBytes)(2).toString("hex")}`;async take(e,{store:r}){let{sql:n,config:s}=e;if(s.restore&&!await xr(e,s.restore.request))
    throw new E("the restore has to finish first");let o=await st(e,"backup",r),i=We(e.clusterId)+this.suffix,[a]=await n("SELECT state, failures FROM sys.snapshots WHERE repository = ? AND name = ?",[o,i]).catch(Pe(r));if(a||await n(`CREATE SNAPSHOT ${y(o,i)} ALL WITH (wait_for_completion = false)`).catch(c=>uc(n,r,c)),!a||a.state==="IN_PROGRESS")throw new E(`the snapshot ${i} is being taken`);if(a.state!==
    "SUCCESS")throw new C(`the snapshot ${i} is ${a.state}, so nothing was deleted. ${a.failures?.slice(0,3).join("; ")??""}`);return await kt(e,V.goodBackup,"done",i),i}async prune(e,{store:r,keep:n}){let{sql:s}=e,o=await st(e,"backup",r),i=await s("SELECT name, state, started FROM sys.snapshots WHERE repository = ? AND name LIKE ?",[o,`${We(e.clusterId)}%`]);for(let{name:a}of fc(i,n))await s(`DROP S\
    NAPSHOT ${y(o,a)}`).catch(I(T.snapshotUnknown)),S.info(`Deleted the snapshot ${a}.`)}}});async function Hs({config:t,kube:e}){for(let{name:r,key:n,generated:s}of[...t.sql.via==="sidecar"?[t.sql.token]:[],t.systemPassword]){if(!s)continue;let{metadata:o,data:i}=await e.get("Secret",r);if(i?.[n])continue;let a=Buffer.from((0,Gs.randomBytes)(24).toString("hex")).toString("base64");await e.patch("Secret",r,{metadata:{resourceVersion:o.resourceVersion},data:{[n]:a}}),S.info(`Filled the Sec\
    ret ${r}.`)}}async function Vs({config:t,kube:e,clusterId:r}){let{data:n}=await e.get("ConfigMap",t.stateConfigMap);n?.[Bt]===r&&n[ye.initialMasters]===""||(await e.patch("ConfigMap",t.stateConfigMap,{data:{[ye.initialMasters]:"",[Bt]:r}}),S.info(`The cluster ${r} has formed, and bootstrapping is off.`))}async function Ks({config:t,kube:e,sql:r}){let n=await e.secret(t.systemPassword);await r('CRE\
    ATE USER "system"').catch(I(T.roleExists)),await r('GRANT ALL PRIVILEGES TO "system"'),await r('ALTER USER "system" SET (password = ?)',[n])}var Gs,Ys=w(()=>{"use strict";Gs=require("node:crypto");A();v();N()});var Lt,Or,dc,hc,ke,$t,Rr=w(()=>{"use strict";Lt=require("node:fs");ut();D();Or="/var/run/secrets/kubernetes.io/serviceaccount",dc="cdk8s-cratedb-tasks",hc={ConfigMap:"api/v1/namespaces/*/configmaps",Secret:"api/v1/namespaces/*/secrets",PersistentVolumeClaim:"api/v1/namespaces/*/persistentvolumeclaims",Pod:"api/v1/namespaces/*/pods",StatefulSet:"apis/apps/v1/namespaces/*/statefulsets"},ke=class extends E{status;constructor(e,r){
    super(r),this.status=e}},$t=class{secretsSeen=new Set;url(e,r){let{KUBERNETES_SERVICE_HOST:n="",KUBERNETES_SERVICE_PORT:s}=process.env,o=hc[e].replace("*",(0,Lt.readFileSync)(`${Or}/namespace`,"utf8"));return new URL(`https://${n.includes(":")?`[${n}]`:n}:${s}/${o}/${r}`)}credentials(){return{ca:(0,Lt.readFileSync)(`${Or}/ca.crt`),headers:{authorization:`Bearer ${(0,Lt.readFileSync)(`${Or}/token`,
    "utf8")}`}}}get(e,r){return this.call("GET",e,r)}async patch(e,r,n){await this.call("PATCH",e,r,JSON.stringify(n))}async secret({name:e,key:r}){let n=Buffer.from((await this.get("Secret",e)).data?.[r]??"","base64").toString();if(n==="")throw new E(`the Secret ${e} has no value under "${r}"`);return this.secretsSeen.add(n.trim()),n}redacted(e){return[...this.secretsSeen].filter(r=>r.length>3).reduce(
    (r,n)=>r.replaceAll(n,"[secret]"),e)}async call(e,r,n,s){let{ca:o,headers:i}=this.credentials(),a=this.url(r,s?`${n}?fieldManager=${dc}`:n),c=await ie(a,{method:e,ca:o,headers:{...i,"content-type":"application/merge-patch+json"},timeout:15e3},s);if(c.status===404)throw new ke(404,`the ${r} ${n} does not exist`);if(c.status>=300)throw new ke(c.status,JSON.parse(c.body).message);return JSON.parse(c.
    body)}}});function zs(t){let[,e,r="",n]=/^(.*?)(?:([mkKMGTPE])(i)?)?$/.exec(t),s=r==="m"?-1:r?"KMGTPE".indexOf(r.toUpperCase())+1:0;return Number(e)*(n?1024:1e3)**s}async function pc({kube:t},e,r){let{metadata:n,spec:s,status:o}=await t.get("PersistentVolumeClaim",e);if(zs(s.resources.requests.storage)>=zs(r))return;if(o?.phase!=="Bound")throw new E(`the claim ${e} is not bound`);let i={metadata:{resourceVersion:n.
    resourceVersion},spec:{resources:{requests:{storage:r}}}};await t.patch("PersistentVolumeClaim",e,i).catch(a=>{if(!(a instanceof ke&&[403,422].includes(a.status)))throw a;let c=/resize/.test(a.message)?`its storage class "${s.storageClassName}" cannot expand. Set allowVolumeExpansion on the class, or remove growTo.`:a.message;throw new C(`the claim ${e} cannot grow to ${r}: ${c}`)}),S.info(`Raised\
     the claim ${e} to ${r}.`)}async function Js(t){let e=[];for(let{claims:r,size:n}of t.config.groups.flatMap(s=>s.grow??[]))for(let s of r)await pc(t,s,n).catch(o=>e.push(o));if(e.length>0)throw e.find(r=>r instanceof C)??e[0]}var Xs=w(()=>{"use strict";v();Rr();D()});async function mc(t,e){if(e.length===0){await t(`RESET GLOBAL ${Cr}`);return}await t(`SET GLOBAL PERSISTENT ${Cr} = ?`,[e.join()]),(await Fe(t)).join()!==e.join()&&await t(`SET GLOBAL TRANSIENT ${Cr} = ?`,[e.join()])}async function gc({config:t,kube:e},r,n){if(n.includes(r))return!0;let s=t.groups.find(({nodePrefix:a})=>a===r.replace(/\d+$/,""));if(!s)return!1;let{spec:o,status:i}=await e.get("Sta\
    tefulSet",s.statefulSet);return Math.max(o.replicas,i.replicas)>s.replicas}async function yc(t,e,r){let{sql:n,config:s}=t,o=await W.read(n,"drain");if(e.length===0&&o.names.length===0)return[];let i=s.groups.flatMap(vr),a=[],c=[];for(let d of o.names.filter(h=>!e.includes(h)))(!i.includes(d)&&await gc(t,d,r)?a:c).push(d);let f=await Fe(n),l=e.filter(d=>!f.includes(d));for(let d of l)await o.add(d);
    let u=[...f.filter(d=>!c.includes(d)),...l];u.join()!==f.join()&&await mc(n,u);for(let d of c)await o.remove(d);return a}async function _c(t,e,r){let n=await t(`SELECT table_schema || '.' || table_name AS "table", current_state, decisions, explanation FROM sys.allocations WHERE node_id = ANY(?) LIMIT 200`,[e]),s=c=>c.current_state==="STARTED"&&!!c.explanation?.startsWith("cannot move shard");if(n.
    length===0||!n.every(s))return;let o=[...new Set(n.map(c=>c.table))].sort(),i=n.flatMap(c=>c.decisions??[]).filter(c=>!r.includes(c.node_name)),a=new Set(i.flatMap(c=>c.explanations??[]).map(c=>c.replace(/ \[\[.*/,"")));return`${r.join(", ")} cannot be emptied: no other node takes the shards of ${o.join(", ")}. CrateDB says: ${[...a].slice(0,3).join("; ")}. Lower number_of_replicas of those tables\
    , make room on the other nodes, or remove drain.`}async function Sc({sql:t,config:e},r,n){let s=n.filter(f=>r.includes(f.name)).map(f=>f.id),[{shards:o,unassigned:i}={shards:0,unassigned:0}]=await t("SELECT count(*) FILTER (WHERE node_id = ANY(?)) AS shards, count(*) FILTER (WHERE current_state IN ('UNASSIGNED', 'INITIALIZING')) AS unassigned FROM sys.allocations",[s]),a=e.groups.filter(f=>f.data).
    flatMap(vr).filter(f=>!n.some(l=>l.name===f));if(o===0&&(i===0||a.length===0))return;if(a.length>0)throw new E(`${a.join(", ")} must join before the drain can finish`);let c=(await Se(t)).recovering?void 0:await _c(t,s,r);throw c?new M(c):new E(`${o} shard(s) left on ${r.join(", ")}`)}async function Zs(t){let e=t.config.groups.flatMap(s=>vr(s).slice(s.replicas-s.drain)),r=await yt(t.sql),n=await yc(
    t,e,r.map(s=>s.name));if(e.length>0&&await Sc(t,e,r),n.length>0)throw new E(`${n.join(", ")} still stopping`);return e.length>0?`${e.join(", ")} empty`:void 0}var Cr,vr,Qs=w(()=>{"use strict";fe();ot();D();Cr='"cluster.routing.allocation.exclude._name"',vr=({nodePrefix:t,replicas:e})=>Array.from({length:e},(r,n)=>t+n)});async function wc(t,e){return(await t("SELECT type, class, ident FROM sys.privileges WHERE grantee = ? AND state = 'GRANT'",[e])).map(({type:n,class:s,ident:o})=>({type:n,on:s,path:o===null?[]:s==="SCHEMA"?[o]:o.split(".")}))}async function ro(t,{name:e,privileges:r}){let n=await wc(t,e),s=(i,a)=>i.filter(c=>!a.some(f=>eo(c)===eo(f))),o=[];for(let i of s(r,n))await t(`GRANT ${to(i)} TO ${y(e)}`).catch(
    a=>{if(!ae(a,T.relationUnknown,T.schemaUnknown))throw a;o.push(i.path.join("."))});for(let i of s(n,r))await t(`REVOKE ${to(i)} FROM ${y(e)}`);return o}var eo,to,no=w(()=>{"use strict";N();eo=({type:t,on:e,path:r})=>`${t} ${e} ${r.join(".")}`,to=({type:t,on:e,path:r})=>e==="CLUSTER"?t:`${t} ON ${e} ${y(...r)}`});async function Ec(t){let e=await t("SELECT *, 'user' AS kind FROM sys.users"),r=await t("SELECT name, granted_roles, 'role' AS kind FROM sys.roles");return new Map([...e,...r].map(n=>[n.name,n]))}async function so({sql:t,kube:e},{name:r,password:n,jwt:s},o){let i=(a,c)=>t(`ALTER USER ${y(r)} SET (${a} = ?)`,[c]);["iss","username","aud"].some(a=>(o?.[a]??void 0)!==s?.[a])&&(o&&await i("jwt",null),s&&
    await i("jwt",s)),await i("password",n?await e.secret(n):null)}async function xc(t,{name:e,kind:r,jwt:n}){r==="user"&&await so(t,{name:e,kind:r,privileges:[],roles:[]},n),await t.sql(`DROP ${r.toUpperCase()} IF EXISTS ${y(e)}`),S.info(`Dropped the ${r} ${e}.`)}async function oo(t){let{sql:e,config:r}=t,n=await W.read(e,"owns"),s=await Ec(e),o=new Map(r.principals.map(l=>[l.name,l])),i=l=>s.get(l)?.
    granted_roles?.map(({role:u})=>u)??[],a=[],c=async(l,u)=>{for(let d of l)await u(d).catch(h=>a.push(h))};await c(new Set([...n.names,...o.keys()]),async l=>{for(let u of i(l))o.get(l)?.roles.includes(u)||await e(`REVOKE ${y(u)} FROM ${y(l)}`)}),await c(n.names,async l=>{let u=s.get(l);u&&u.kind!==o.get(l)?.kind&&(await xc(t,u),s.delete(l)),o.has(l)||await n.remove(l)}),await c(r.principals,async({
    name:l,kind:u})=>{let d=s.get(l);if(d&&d.kind!==u)throw o.delete(l),new C(`${l} exists as a ${d.kind}. Drop it, or give the ${u} another name.`);await n.add(l),d||await e(`CREATE ${u.toUpperCase()} ${y(l)}`).catch(I(T.roleExists))});let f=new Set;if(await c(o.values(),async l=>{let{name:u,kind:d,roles:h}=l;for(let m of await ro(e,l))f.add(m);for(let m of h)i(u).includes(m)||await e(`GRANT ${y(m)} \
    TO ${y(u)}`);d==="user"&&await so(t,l,s.get(u)?.jwt)}),a.length>0)throw a[0];return f.size>0?`no grants yet on ${[...f].join(", ")}, which do not exist; a later run adds them`:void 0}var io=w(()=>{"use strict";v();N();no();ot();D()});async function ao({sql:t,config:e}){let r=await W.read(t,"setting");for(let o of r.names.filter(i=>!Object.hasOwn(e.settings,i)))await t(`RESET GLOBAL ${y(o)}`).catch(i=>{if(!(i instanceof K&&i.code===4e3))throw i}),await r.remove(o);let n=Object.entries(e.settings);if(n.length===0)return;for(let[o]of n)await r.add(o);let s=n.map(([o])=>`${y(o)} = ?`).join(", ");for(let o of["PERSISTENT","TRANSIEN\
    T"])await t(`SET GLOBAL ${o} ${s}`,n.map(([,i])=>i))}var co=w(()=>{"use strict";N();ot()});var lo,fo=w(()=>{"use strict";Ys();Sr();Xs();Qs();io();br();co();lo=async(t,e)=>{await e.repeat("secrets",()=>Hs(t)),await e.run("disks",()=>Js(t));let r=await Pt(t);await e.run("bootstrap",()=>Vs(r));let n=await e.run("restore",()=>Fs(r));n!=="waiting"&&(await e.run("system",()=>Ks(r)),n!=="failed"&&(await e.run("users",()=>oo(r)),await e.run("settings",()=>ao(r)),await e.run("drain",()=>Zs(r))))}});function bc(t){return t instanceof C?1:t instanceof M?5:t instanceof K?String(t.code).startsWith("4")?3:30:1/0}var it,uo=w(()=>{"use strict";v();N();D();it=class{outcomes=new Map;async run(e,r){let n=this.outcomes.get(e)?.result??"waiting";return n==="waiting"?this.repeat(e,r):n}async repeat(e,r){try{this.outcomes.set(e,{result:"done",message:await r(),errors:0})}catch(n){let s=bc(n),o=s===1/0?0:(this.
    outcomes.get(e)?.errors??0)+1;this.outcomes.set(e,{result:o>=s?"failed":"waiting",message:b(n),errors:o})}return this.outcomes.get(e).result}has(e){return[...this.outcomes.values()].some(r=>r.result===e)}summary(){return[...this.outcomes].flatMap(([e,{message:r}])=>r?`${e}: ${r}`:[]).join(`
    `)}}});async function po(t,e){let r=Date.now(),n=async()=>JSON.parse((await t.get("ConfigMap",e.configMap)).data?.[Lr]??""),s={steps:new it,revision:"",since:r},o=e.revision,i;for(;;await(0,ho.setTimeout)(Date.now()-r<Rc?1500:1e4)){let a=await n().catch(h=>S.warn(`Cannot read the configuration: ${b(h)}`));if(!a||o&&o!==a.revision&&Date.now()-r<Tc)continue;o=void 0,(s.revision!==a.revision||Date.now()-s.since>
    Oc)&&(s={steps:new it,revision:a.revision,since:Date.now()});let{steps:c}=s,f={kube:t,config:a};await c.repeat(e.name,async()=>{if(await e.pass(f,c),(await n()).revision!==a.revision)throw new E("the configuration has changed")});let l=!c.has("waiting"),u=c.has("failed")?"failed":l?"done":"waiting",d=t.redacted(c.summary());if((l||d!==i)&&(S[u==="failed"?"error":"info"](`${u}${d&&` - ${d.replaceAll(
    `
    `,"; ")}`}`),await kt(f,e.record,u,d).catch(h=>S.warn(`Cannot record the result: ${b(h)}`))),l)return{result:u,message:d};i=d}}var ho,Tc,Oc,Rc,mo=w(()=>{"use strict";ho=require("node:timers/promises");A();v();At();D();uo();Tc=12e4,Oc=3e5,Rc=6e5});var go={};Co(go,{runTask:()=>Cc});async function Cc(t,e,r){let n=t==="converge"?lo:Ws(),{result:s}=await po(new $t,{name:t,pass:n,record:V[t],configMap:e,revision:r});return s==="done"?0:$r}var yo=w(()=>{"use strict";A();js();fo();Rr();mo()});v();var Sn=require("node:http");A();v();var Br=require("node:http");A();ut();N();var dt=class{url;options;pool;constructor(e){let r=Number(e.HTTP_TIMEOUT||30)*1e3;if(!(r>0))throw new Error(`HTTP_TIMEOUT is "${e.HTTP_TIMEOUT}". Set it to a number of seconds.`);this.url=new URL(e.CRATE_HTTP_URL||`http://127.0.0.1:${ge.http}/_sql`);let n=this.url.protocol==="https:"?require("node:https").Agent:Br.Agent;this.pool=new n({keepAlive:!0,maxFreeSockets:64}),
    this.options={method:"POST",headers:{"content-type":"application/json"},auth:e.CRATE_USERNAME?`${e.CRATE_USERNAME}:${e.CRATE_PASSWORD??""}`:void 0,rejectUnauthorized:e.VERIFY_SSL?.toLowerCase()==="true",agent:this.pool,timeout:r}}post(e){return Ut(this.url,e==="shared"?this.options:{...this.options,agent:!1})}sql(e){return Me(async r=>(await ie(this.url,{...this.options,timeout:e},r)).body)}async isServing(e){
    return(await ie(new URL("/",this.url),{...this.options,method:"GET",timeout:e})).status===200}};function _e(t){return Po.test(t)}var Po=/^-?[0-9]+$/;function De(t){return ko.test(t)}var ko=/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;function Fr(t,e){if(_e(t))return Number.isSafeInteger(Number.parseInt(t,10));let r=Number.parseFloat(t);if(Number.isInteger(r)&&!Number.isSafeInteger(r))return!1;let n=String(r);if(t===n)return!0;let s=Ur(t),o=Ur(n);return!!(s===o||e?.approx===!0&&o.length>=14&&
    s.startsWith(o.substring(0,14)))}var ce=(function(t){return t.underflow="underflow",t.overflow="overflow",t.truncate_integer="truncate_integer",t.truncate_float="truncate_float",t})({});function Ft(t){if(Fr(t,{approx:!1}))return;if(_e(t))return ce.truncate_integer;let e=Number.parseFloat(t);return Number.isFinite(e)?e===0?ce.underflow:ce.truncate_float:ce.overflow}function Ur(t){let{start:e,end:r}=Ao(t),n=t.substring(e,r),s=n.indexOf(".");return s===-1?n:n.substring(0,s)+n.substring(s+1)}function Ao(t){let e=0;for(t[0]==="-"&&e++;t[e]==="0"||t[e]===".";)e++;let r=t.lastIndexOf("e");for(r===-1&&(r=t.lastIndexOf("E")),r===-1&&(r=t.length);(t[r-1]==="0"||t[r-1]===".")&&r>e;)r--;return{start:e,end:r}}var qr=Symbol.for("lossless-json.LosslessNumber"),Be=class{value;isLosslessNumber=!0;get[qr](){return!0}constructor(e){if(!De(e))throw new Error(`Invalid number (value: "${e}")`);this.value=e}valueOf(){let e=Ft(this.value);if(e===void 0||e===ce.truncate_float)return Number.parseFloat(this.value);if(_e(this.value))return BigInt(this.value);throw new Error(`Cannot safely convert to number: the value\
     '${this.value}' would ${e} and become ${Number.parseFloat(this.value)}`)}toString(){return this.value}};function Ue(t){return t!==null&&typeof t=="object"&&t[qr]===!0}function qt(t){return new Be(t)}function Wr(t,e){return Wt({"":t},"",t,e)}function Wt(t,e,r,n){return Array.isArray(r)?n.call(t,e,$o(r,n)):r&&typeof r=="object"&&!Ue(r)?n.call(t,e,Lo(r,n)):n.call(t,e,r)}function Lo(t,e){for(let r of Object.keys(t)){let n=Wt(t,r,t[r],e);n!==void 0?t[r]=n:delete t[r]}return t}function $o(t,e){for(let r=0;r<t.length;r++){let n=Wt(t,String(r),t[r],e);n===void 0?delete t[r]:t[r]=n}return t}function Ht(t,e,r){let n=typeof r=="function"?{parseNumber:r}:r,s=n?.parseNumber??qt,o=n?.onDuplicateKey??Ae,i=0,a=l();return B(a),re(),e?Wr(a,e):a;function c(){if(t.charCodeAt(i)===qo){i++,d();let g={},O=!0;for(;i<t.length&&t.charCodeAt(i)!==Hr;){O?O=!1:(p(),d());let se=i,oe=h();if(oe===void 0){at();return}d(),_();let lt=l();if(lt===void 0){So();return}if(Object.prototype.hasOwnProperty.call(g,oe)&&
    !Gt(lt,g[oe])){let Nr=o({key:oe,position:se+1,oldValue:g[oe],newValue:lt});Nr!==void 0&&jr(g,oe,Nr)}else jr(g,oe,lt)}return t.charCodeAt(i)!==Hr&&ct(),i++,g}}function f(){if(t.charCodeAt(i)===Wo){i++,d();let g=[],O=!0;for(;i<t.length&&t.charCodeAt(i)!==Vr;){O?O=!1:p();let se=l();j(se),g.push(se)}return t.charCodeAt(i)!==Vr&&Ie(),i++,g}}function l(){d();let g=h()??m()??c()??f()??u("true",!0)??u("fa\
    lse",!1)??u("null",null);return d(),g}function u(g,O){if(t.slice(i,i+g.length)===g)return i+=g.length,O}function d(){for(;Mo(t.charCodeAt(i));)i++}function h(){if(t.charCodeAt(i)===jt){i++;let g="";for(;i<t.length&&t.charCodeAt(i)!==jt;){if(t.charCodeAt(i)===Fo){let O=t[i+1],se=Uo[O];se!==void 0?(g+=se,i++):O==="u"?ht(t.charCodeAt(i+2))&&ht(t.charCodeAt(i+3))&&ht(t.charCodeAt(i+4))&&ht(t.charCodeAt(
    i+5))?(g+=String.fromCharCode(Number.parseInt(t.slice(i+2,i+6),16)),i+=5):wo(i):_o(i)}else Bo(t.charCodeAt(i))?g+=t[i]:Mt(t[i]);i++}return ne(),i++,g}}function m(){let g=i;if(t.charCodeAt(i)===Kr&&(i++,G(g)),t.charCodeAt(i)===Vt)i++;else if(Do(t.charCodeAt(i)))for(i++;pt(t.charCodeAt(i));)i++;else return;if(t.charCodeAt(i)===Jo)for(i++,G(g);pt(t.charCodeAt(i));)i++;if(t.charCodeAt(i)===ti||t.charCodeAt(
    i)===ei)for(i++,(t.charCodeAt(i)===Kr||t.charCodeAt(i)===Ko)&&i++,G(g);pt(t.charCodeAt(i));)i++;if(i>g)return s(t.slice(g,i))}function p(){if(t.charCodeAt(i)!==zo)throw new SyntaxError(`Comma ',' expected after value ${H()}`);i++}function _(){if(t.charCodeAt(i)!==Xo)throw new SyntaxError(`Colon ':' expected after property name ${H()}`);i++}function B(g){if(g===void 0)throw new SyntaxError(`JSON va\
    lue expected ${H()}`)}function j(g){if(g===void 0)throw new SyntaxError(`Array item expected ${H()}`)}function re(){if(i<t.length)throw new SyntaxError(`Expected end of input ${H()}`)}function G(g){if(!pt(t.charCodeAt(i))){let O=t.slice(g,i);throw new SyntaxError(`Invalid number '${O}', expecting a digit ${H()}`)}}function ne(){if(t.charCodeAt(i)!==jt)throw new SyntaxError(`End of string '"' expec\
    ted ${H()}`)}function at(){throw new SyntaxError(`Quoted object key expected ${H()}`)}function Ae({key:g,position:O}){throw new SyntaxError(`Duplicate key '${g}' encountered at position ${O}`)}function ct(){throw new SyntaxError(`Quoted object key or end of object '}' expected ${H()}`)}function Ie(){throw new SyntaxError(`Array item or end of array ']' expected ${H()}`)}function Mt(g){throw new SyntaxError(
    `Invalid character '${g}' ${Le()}`)}function _o(g){let O=t.slice(g,g+2);throw new SyntaxError(`Invalid escape character '${O}' ${Le()}`)}function So(){throw new SyntaxError(`Object value expected after ':' ${Le()}`)}function wo(g){let O=t.slice(g,g+6);throw new SyntaxError(`Invalid unicode character '${O}' ${Le()}`)}function Le(){return`at position ${i}`}function Eo(){return i<t.length?`but got '${t[i]}\
    '`:"but reached end of input"}function H(){return`${Eo()} ${Le()}`}}function jr(t,e,r){e==="__proto__"?Object.defineProperty(t,e,{value:r,writable:!0,enumerable:!0,configurable:!0}):t[e]=r}function Mo(t){return t===jo||t===Go||t===Ho||t===Vo}function ht(t){return t>=Vt&&t<=Kt||t>=Zo&&t<=ri||t>=Qo&&t<=ni}function pt(t){return t>=Vt&&t<=Kt}function Do(t){return t>=Yo&&t<=Kt}function Bo(t){return t>=
    32&&t<=1114111}function Gt(t,e){return t===e?!0:Array.isArray(t)&&Array.isArray(e)?t.length===e.length&&t.every((r,n)=>Gt(r,e[n])):Gr(t)&&Gr(e)?[...new Set([...Object.keys(t),...Object.keys(e)])].every(n=>Gt(t[n],e[n])):!1}function Gr(t){return typeof t=="object"&&t!==null}var Uo={'"':'"',"\\":"\\","/":"/",b:"\b",f:"\f",n:`
    `,r:"\r",t:"	"},Fo=92,qo=123,Hr=125,Wo=91,Vr=93,jo=32,Go=10,Ho=9,Vo=13,jt=34,Ko=43,Kr=45,Vt=48,Yo=49,Kt=57,zo=44,Jo=46,Xo=58,Zo=65,Qo=97,ei=69,ti=101,ri=70,ni=102;function Yt(t,e,r,n){let s=si(r),o=typeof e=="function"?e.call({"":t},"",t):t;return i(o,"");function i(l,u){if(Array.isArray(n)){let d=n.find(h=>h.test(l));if(d){let h=d.stringify(l);if(typeof h!="string"||!De(h))throw new Error(`Invalid JSON number: output of a number stringifier must be a string containing a JSON number (output: ${h})`);return h}}if(typeof l=="boolean"||typeof l=="number"||typeof l==
    "string"||l===null||l instanceof Date||l instanceof Boolean||l instanceof Number||l instanceof String)return JSON.stringify(l);if(Ue(l)||typeof l=="bigint")return l.toString();if(Array.isArray(l))return a(l,u);if(l&&typeof l=="object")return c(l,u)}function a(l,u){if(l.length===0)return"[]";let d=s?u+s:void 0,h=s?`[
    `:"[";for(let m=0;m<l.length;m++){let p=typeof e=="function"?e.call(l,String(m),l[m]):l[m];if(s&&(h+=d),typeof p<"u"&&typeof p!="function"){let _=i(p,d);h+=_===void 0?"null":_}else h+="null";m<l.length-1&&(h+=s?`,
    `:",")}return h+=s?`
    ${u}]`:"]",h}function c(l,u){if(typeof l.toJSON=="function")return i(l.toJSON(),u);let d=Array.isArray(e)?[...new Set(e.map(String))]:Object.keys(l);if(d.length===0)return"{}";let h=s?u+s:void 0,m=!0,p=s?`{
    `:"{";for(let _ of d){let B=typeof e=="function"?e.call(l,_,l[_]):l[_];if(f(_,B)){let j=i(B,h);if(j===void 0)continue;m?m=!1:p+=s?`,
    `:",";let re=JSON.stringify(_);p+=s?`${h+re}: `:`${re}:`,p+=j}}return p+=s?`
    ${u}}`:"}",p}function f(l,u){return typeof u<"u"&&typeof u!="function"&&typeof u!="symbol"}}var Yr=10;function si(t){if(typeof t=="number"){let e=Math.min(Math.trunc(t),Yr);return e>=1?" ".repeat(e):void 0}if(typeof t=="string"&&t!=="")return t.slice(0,Yr)}v();var zt=0;function mt(t){zt+=t.length+256,!(zt<4194304)&&(zt=0,globalThis.gc?.())}function U(t,e,r){let n=JSON.stringify(r);t.writeHead(e,{"content-type":"application/json","content-length":Buffer.byteLength(n)}).end(n)}var zr=4*1024*1024,oi=/^\s*(select|insert|update|delete|values|with)\b/i;function ii(t){let{stmt:e,args:r,...n}=JSON.parse(t.toString())??{};if(typeof e!="string"||e.trim()==="")return"Missing stmt";if(r!=null&&!Array.isArray(r))return"args must be a list";if(r!==null&&Object.keys(n).length===0)return{stmt:e,body:t};let s=Ht(t.toString(),null,{onDuplicateKey:({newValue:o})=>o});return{stmt:e,body:Yt(
    {stmt:e,args:s.args??void 0})}}function ai(t,e,r,n){let s=t.post(oi.test(e)?"shared":"own");s.on("response",o=>{let{"content-type":i="application/json","content-length":a}=o.headers;S.debug(`exec: status ${o.statusCode}`),n.writeHead(o.statusCode??502,a?{"content-type":i,"content-length":a}:{"content-type":i}),o.on("error",()=>n.destroy()).pipe(n),o.on("data",mt)}),s.on("error",o=>{if(n.headersSent||
    n.destroyed)return void n.destroy();S.warn(`exec: CrateDB is not reachable: ${o.message}`),U(n,503,{detail:`connection_failed: ${o.message}`,error_type:"connection_error"})}),n.on("close",()=>n.writableFinished||s.destroy()),s.end(r)}function Jr(t,e,r){let n=[],s=0;e.on("data",o=>{s+=o.length,s<=zr?n.push(o):r.headersSent||U(r,413,{detail:"The body is larger than 4 MiB"})}),e.on("end",()=>{if(s>zr)
    return;let o;try{o=ii(Buffer.concat(n.splice(0)))}catch{o="The body is not JSON"}typeof o=="string"?U(r,400,{detail:o}):ai(t,o.stmt,o.body,r)})}var rn=require("node:timers/promises");v();fe();A();je();var F=(t,e,r,n={})=>({name:t,help:e,samples:[[n,r]]}),Ge=(t,e,r,n,s)=>({name:t,help:e,samples:n.map((o,i)=>[{[r]:o.toLowerCase()},s(o,i)??0])});async function Zr(t,e){let[r]=await t("SELECT version['number'] AS version, heap, fs['disks'] AS disks, connections, thread_pools AS pools FROM sys.nodes WHERE name = ?",[e]);if(!r)throw new Error(`sys.nodes has no ${e}`);let{version:n,heap:s,
    disks:o,connections:i,pools:a}=r,c=(f,l,u)=>Ge(f,l,"disk",Object.keys(o),(d,h)=>o[h]?.[u]);return[F("node_info","The name and release of the node.",1,{name:e,version:n}),F("heap_used_bytes","JVM heap in use.",s.used),F("heap_max_bytes","JVM heap size.",s.max),c("disk_size_bytes","Size of a data disk.","size"),c("disk_available_bytes","Free space on a data disk.","available"),Ge("connections","Open\
     client connections.","protocol",["http","psql"],f=>i[f]?.open),Ge("rejected_tasks_total","Tasks that a full thread pool turned away.","pool",["search","write"],f=>a.find(l=>l.name===f)?.rejected)]}var ci=["SELECT","INSERT","UPDATE","DELETE","COPY","DDL","MANAGEMENT","UNDEFINED"];async function Qr(t,e){let r=await t(`SELECT classification['type'] AS type, sum(total_count) AS total, sum(failed_coun\
    t) AS failed,
           sum(sum_of_durations) / 1000.0 AS seconds FROM sys.jobs_metrics WHERE node['name'] = ? GROUP BY 1`,[e]),n=[...new Set([...ci,...r.map(o=>o.type)])],s=(o,i,a)=>Ge(o,i,"type",n,c=>r.find(f=>f.type===c)?.[a]);return[s("queries_total","Statements that this node handled.","total"),s("failed_queries_total","Those of them that failed.","failed"),s("query_seconds_total","Time that they took.","seco\
    nds")]}var li=3;async function en(t){let[e]=await t("SELECT count(name) AS count FROM sys.nodes"),r=F("cluster_nodes","Nodes in the cluster.",e?.count),n=i=>F("cluster_health","1 is green, 2 yellow and 3 red.",i);if(await le(t))return[r,n(li)];let[s]=await t("SELECT max(severity) AS severity FROM sys.health"),o=await t("SELECT current_state AS state, count(*) AS count FROM sys.allocations GROUP BY\
     1");return[r,n(s?.severity??1),Ge("cluster_shards","Copies of shards in the whole cluster.","state",["STARTED","INITIALIZING","RELOCATING","UNASSIGNED"],i=>o.find(a=>a.state===i)?.count)]}async function tn(t,e){let r=`${$e.backup}%`;if((await t("SELECT name FROM sys.repositories WHERE name LIKE ?",[r])).length===0)return 0;let[n]=await t("SELECT max(started) AS started FROM sys.snapshots WHERE re\
    pository LIKE ? AND name LIKE ? AND state = 'SUCCESS'",[r,`${We(e)}%`]);return n?.started??0}var nn="text/plain; version=0.0.4; charset=utf-8",sn=4e3,fi=12e4,ui=3e5;function di({name:t,help:e,samples:r}){let n=r.flatMap(([o,i])=>{let a=Object.entries(o).map(([c,f])=>`${c}=${JSON.stringify(f)}`);return typeof i=="number"?`cratedb_${t}${a.length>0?`{${a.join()}}`:""} ${i}
    `:[]});if(n.length===0)return"";let s=t.endsWith("_total")?"counter":"gauge";return`# HELP cratedb_${t} ${e}
    # TYPE cratedb_${t} ${s}
    ${n.join("")}`}async function hi(t){let e=new AbortController,r=(0,rn.setTimeout)(sn,void 0,e).then(()=>Promise.reject(new Error("it took too long")));return Promise.race([t,r]).finally(()=>e.abort())}function pi(t){let e;return async r=>{(!e||Date.now()-e.at>ui)&&(e={at:Date.now(),started:tn(t,r)});let n=await e.started;return[F("last_snapshot_timestamp_seconds","When the last good backup began, \
    or 0.",n/1e3),F("last_snapshot_age_seconds","Its age.",n?(Date.now()-n)/1e3:void 0)]}}function on(t,e){let r=t(sn),n=pi(t(fi));async function s(){let[i]=await r("SELECT id, (SELECT name FROM sys.nodes WHERE id = (SELECT master_node FROM sys.cluster)) AS master FROM sys.cluster").catch(()=>[]),a=F("up","Whether the node answers SQL.",i?1:0);if(!i)return[a];let c=i.master===e,f=Object.entries({node:Zr(
    r,e),queries:Qr(r,e),...i.master&&{cluster:en(r)},...c&&{snapshots:n(i.id)}}),l=await Promise.all(f.map(([u,d])=>hi(d).catch(h=>S.debug(`metrics: ${u}: ${b(h)}`))));return[a,F("has_master","Whether the node has a master.",i.master?1:0),F("is_master","Whether it is the master.",c?1:0),{name:"collector_success",help:"Whether a group of metrics could be read.",samples:f.map(([u],d)=>[{collector:u},l[d]?
    1:0])},...l.flatMap(u=>u??[])]}let o;return()=>o??=s().then(i=>i.map(di).join("")).finally(()=>o=void 0)}var _t=require("node:fs");fe();var an=4e3,mi=1500;async function cn(t,e){let r="the cluster waits for its data nodes";if(!await t.isServing(an))return"the node has no master";if((0,_t.existsSync)(e))return await le(t.sql(mi)).catch(()=>!1)?r:void 0;let n=t.sql(an);if(await le(n))return r;if((await Se(n)).recovering)return"shards are recovering";(0,_t.writeFileSync)(e,"")}var fn=require("node:fs"),un=require("node:timers/promises");fe();A();v();var gi=1e4,yi=500;function dn(t){let e=r=>(0,fn.readFileSync)(`${t}/${r}`,"utf8");return{dataNodes:Number(e(ye.dataNodes)),masters:e(ye.initialMasters).split(",")}}var ln="current_state IN ('STARTED', 'RELOCATING')";async function _i(t,e){let[r]=await t(`SELECT count(*) AS shards, count(*) FILTER (WHERE copies > 1 AND active\
     = 1) AS "onlyCopies" FROM (
           SELECT count(*) AS copies, count(*) FILTER (WHERE ${ln}) AS active, count(*) FILTER (WHERE ${ln} AND node_id = ?) AS here
           FROM sys.allocations GROUP BY table_schema, table_name, partition_ident, shard_id
         ) AS shards WHERE here > 0`,[e]);return r}async function Si(t,e,{dataNodes:r,masters:n}){let s=await yt(t),o=s.find(u=>u.name===e);if(!o)return;let i=s.filter(u=>n.includes(u.name)).length;if(n.length>=3&&n.includes(e)&&i<=2)return"it is needed for the quorum";let{shards:a,onlyCopies:c}=await _i(t,o.id);if(a===0)return;let f=s.filter(u=>!u.name.startsWith("master-")).length,l=f<r;if(l&&f===1)
    return"it is the last data node";if(c>0){let{recovering:u,delayed:d}=await Se(t);if(l||u||d)return`it has the only started copy of ${c} replicated shard(s)`}return(await Fe(t)).includes(e)?`it is being drained, and has ${a} shard(s) left`:void 0}async function hn(t,e,r,n){let s=Date.now(),o;for(;!n()&&Date.now()-s<gi;await(0,un.setTimeout)(yi))try{if(!await gt(t))continue;let i=await Si(t,e,r());if(!i)
    break;i!==o&&S.info(`Holding the stop of ${e}: ${i}.`),[o,s]=[i,Date.now()]}catch(i){if(i.code==="ECONNREFUSED")break}S.info(`Letting ${e} stop.`)}var mn=require("node:crypto"),gn=require("node:fs"),wi=1e3;function pn(t){try{return t?(0,gn.readFileSync)(t,"utf8").trim():""}catch{return""}}function yn(t){let e=Buffer.from(pn(t.BOOTSTRAP_TOKEN_FILE)||(t.BOOTSTRAP_TOKEN??"").trim());if(e.length===0)throw new Error("The token is empty, which would let anyone in. Set BOOTSTRAP_TOKEN or BOOTSTRAP_TOKEN_FILE.");return setInterval(()=>{let r=pn(t.BOOTSTRAP_TOKEN_FILE);
    r&&(e=Buffer.from(r))},wi).unref(),r=>{let n=Buffer.from(typeof r=="string"?r:"","latin1"),s=n.length===e.length;return(0,mn.timingSafeEqual)(s?n:e,e)&&s}}var Xt={status:"ok"},Ei=5e3;function xi(t,e,r){let n=yn(t),s="starting",o=(c,f)=>n(c.headers.token)?Jr(e,c,f):(S.warn(`exec: wrong or missing token from ${c.socket.remoteAddress}`),U(f,401,{detail:"Invalid or missing token"})),i=async(c,f)=>{let l=await cn(e,`${kr}/${Ar}`).catch(u=>`CrateDB does not answer: ${b(u)}`);l!==s&&S.info(l?`Not ready: ${l}.`:"Ready."),s=l,U(f,l?503:200,l?{detail:l}:Xt)},
    a=async(c,f)=>/^(::ffff:)?127\.0\.0\.1$/.test(c.socket.remoteAddress??"")?(await hn(e.sql(Ei),r,()=>dn(Ir),()=>f.destroyed),U(f,200,Xt)):U(f,403,{detail:"Only the pod itself may ask"});return new Map([["POST /exec",o],["GET /health",(c,f)=>U(f,200,Xt)],["GET /ready",i],["GET /stop-check",a]])}function bi(t,e){let r=on(s=>t.sql(s),e),n=async(s,o)=>{let i=await r();o.writeHead(200,{"content-type":nn}).
    end(i)};return new Map([["GET /metrics",n]])}function _n(t,e,r){let n=(0,Sn.createServer)((s,o)=>{s.on("data",mt);let i=s.url?.split("?")[0],a=e.get(`${s.method} ${i}`);if(a)return void a(s,o);let c=e.has(`GET ${i}`)||e.has(`POST ${i}`);return U(o,c?405:404,{detail:c?"Method not allowed":"Not found"})});n.listen(t,()=>S.info(`${r} on port ${n.address().port}.`))}function wn(t){let e=new dt(t),r=`${t.
    NODE_PREFIX}${t.POD_NAME?.split("-").at(-1)}`;_n(Number(t.CONTROL_PORT??ge.control),xi(t,e,r),"Listening"),t.METRICS_PORT&&_n(Number(t.METRICS_PORT),bi(e,r),"Serving metrics")}async function vc([t,e,r]){if(t===void 0)return wn(process.env);if(t!=="converge"&&t!=="backup"||!e)throw new Error("Usage: crate-control [converge|backup CONFIGMAP [REVISION]]");let{runTask:n}=await Promise.resolve().then(()=>(yo(),go));process.exit(await n(t,e,r))}process.on("SIGTERM",()=>process.exit(process.argv.length>2?143:0));vc(process.argv.slice(2)).catch(t=>{S.error(b(t)),process.exit(1)});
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
        - podSelector: {}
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
  name: crate-converge-smallest-22fb594cdc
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
            - d37a48e854
          command:
            - node
            - "--expose-gc"
            - "--max-semi-space-size=1"
            - "--no-allocation-site-pretenuring"
            - "--no-sparkplug"
            - "--no-maglev"
            - "--no-turbo-inlining"
            - "--max-optimized-bytecode-size=450"
            - "--single-threaded"
            - /opt/crate-control/crate-control.js
          image: node:24.11.1-alpine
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
        - configMap:
            name: crate-runtime-smallest
          name: runtime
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
  concurrencyPolicy: Forbid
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
                - "--expose-gc"
                - "--max-semi-space-size=1"
                - "--no-allocation-site-pretenuring"
                - "--no-sparkplug"
                - "--no-maglev"
                - "--no-turbo-inlining"
                - "--max-optimized-bytecode-size=450"
                - "--single-threaded"
                - /opt/crate-control/crate-control.js
              image: node:24.11.1-alpine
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
            - configMap:
                name: crate-runtime-smallest
              name: runtime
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
    cloud.crate.io/template-hash: "9637bd38f7"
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
          node.attr.node_name: "hot"
          node.data: "true"
          node.master: "true"
          node.name: "${CRATE_NODE_NAME}"
          node.store.allow_mmap: "${CRATE_ALLOW_MMAP}"
          path.data: "/data/data0"
          path.logs: "/tmp/logs"
          psql.port: "5432"
          transport.port: "4300"
          udc.enabled: "false"
        kubectl.kubernetes.io/default-container: crate
      labels:
        app.kubernetes.io/component: cratedb
        app.kubernetes.io/managed-by: cdk8s-cratedb
        app.kubernetes.io/name: smallest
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
                    app.kubernetes.io/name: smallest
                topologyKey: kubernetes.io/hostname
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
              value: "1024m"
            - name: CRATE_JAVA_OPTS
              value: "-Duser.home=/tmp -Dpolyglot.engine.userResourceCache=/tmp/polyglot -Des.cgroups.hierarchy.override=/ -XX:-HeapDumpOnOutOfMemoryError -XX:+ExitOnOutOfMemoryError"
            - name: CRATE_DISABLE_GC_LOGGING
              value: "true"
          envFrom:
            - configMapRef:
                name: crate-topology-smallest
            - configMapRef:
                name: crate-state-smallest
          image: crate:6.4.1
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    curl --silent --insecure --noproxy '*' --retry 10 --retry-connrefused --retry-delay 1 --retry-max-time 10 --max-time 580 http://127.0.0.1:5050/stop-check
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
            - mountPath: /run/crate
              name: crate-run
          workingDir: /tmp
      enableServiceLinks: false
      initContainers:
        - command:
            - node
            - "--expose-gc"
            - "--max-semi-space-size=1"
            - "--no-allocation-site-pretenuring"
            - "--no-sparkplug"
            - "--no-maglev"
            - "--no-turbo-inlining"
            - "--max-optimized-bytecode-size=450"
            - "--single-threaded"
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
          image: node:24.11.1-alpine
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
              memory: "64Mi"
            requests:
              cpu: "25m"
              memory: "32Mi"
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
              cloud.crate.io/node-data: "true"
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
        - configMap:
            name: crate-topology-smallest
          name: crate-topology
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
