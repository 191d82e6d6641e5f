// A class with its own controller, a Request that it clones, an anonymous default export and a trial.
class Retrier {
  static #codes = new Set([408,429,500,502,503,504]);
  constructor({tries=4, base=1000, cap=8000}={}) { Object.assign(this,{tries,base,cap}); }
  pause(ms, signal) { return new Promise((ok, no) => { const t=setTimeout(ok,ms); signal?.addEventListener("abort",()=>{clearTimeout(t); no(signal.reason)},{once:true}); }); }
  async send(url, init={}) {
    const request = new Request(url, init);
    let last;
    for (let n=1;;n++) {
      init.signal?.throwIfAborted();
      const c = new AbortController(); const t=setTimeout(()=>c.abort(),30000);
      const fwd=()=>c.abort(init.signal.reason); init.signal?.addEventListener("abort",fwd);
      let res=null;
      try { res = await fetch(request.clone(), {signal:c.signal}); } catch(e){ last=e; if(init.signal?.aborted) throw e; }
      finally { clearTimeout(t); init.signal?.removeEventListener("abort",fwd); }
      if (res && !Retrier.#codes.has(res.status)) return res;
      if (n>=this.tries) { if(res) return res; throw last; }
      const h=res?.headers.get("retry-after")??""; let ms=/^\d+$/.test(h)?h*1000:new Date(h)-new Date();
      if (ms>120000) return res;
      await res?.body?.cancel();
      const b=Math.min(this.cap,this.base*2**(n-1));
      await this.pause(Math.max(ms||0,0)+b/2+Math.random()*b/2, init.signal);
    }
  }
}
export default (url, init) => new Retrier().send(url, init);
new Retrier().send("https://example.com/x").then(r=>console.log(r.status)).catch(console.error);
