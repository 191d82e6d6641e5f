// A class that records each step's result, under keys of its own.
class Saga { constructor(k,s){this.k=k;this.s=s}
 async step(n,f){ if(!(n in this.s)){ this.s[n]=(await f())??true; await db.set("saga:"+this.k,this.s);} return this.s[n]; }
 async run(){ await this.step("start",()=>Date.now()); const p=await this.step("pay",()=>pay(this.s.cart.total,"pay-"+this.k)); await this.step("order",()=>createOrder({...this.s.cart,paymentId:p.id},p.id)); await this.step("mail",()=>sendEmail()); return p; } }
const checkout = async (cart,k)=> new Saga(k,(await db.get("saga:"+k))??{cart}).run();
const recover = async ()=>{ for (const [k,s] of await db.entries()) try { await new Saga(k.slice(5),s).run(); } catch {} };
module.exports={checkout,recover};
