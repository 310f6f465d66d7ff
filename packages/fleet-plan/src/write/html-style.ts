/** A column of cards on a phone; on a wide screen or on paper, a row for each stop. */
export const STYLE = `
*{box-sizing:border-box}
body{margin:0 auto;max-width:62rem;padding:0 12px 2rem;font:16px/1.35 system-ui,sans-serif;color:#16191d;background:#fff;overflow-wrap:anywhere}
h1,h2{margin:1rem 0 .2rem;font-size:1.5rem}
h3{margin:1.2rem 0 .3rem;font-size:1.05rem;break-after:avoid}
p{margin:.2rem 0}
a{color:#0b57d0}
ol,ul{margin:.5rem 0;padding:0;list-style:none}
section{margin-top:2.5rem;border-top:3px solid #16191d}
.quiet{color:#565d66}
.fault{color:#a31212}
.index li{padding:.5rem 0;border-top:1px solid #d5d9de}
.index a{font-weight:600}
.step{display:grid;grid-template:auto 1fr auto/3.2rem 3.4rem 1fr;gap:0 .5rem;padding:.6rem 0;border-top:1px solid #d5d9de;break-inside:avoid}
.step>div{grid-area:1/3/3}
.step>div+div{grid-area:3/3}
.step>.links{grid-area:2/1/4/3}
.dated .step{grid-template-columns:3.4rem 6.2rem 1fr}
.step:has(:checked){color:#70767e}
.step label{display:flex;gap:.35rem;align-items:flex-start;font-weight:600;white-space:nowrap}
input{width:1.35rem;height:1.35rem;margin:0;flex:none}
.time{font-variant-numeric:tabular-nums}
.other{background:#f2f4f6;padding:.4rem 0}
.links a{display:inline-block;margin:.3rem .4rem 0 0;padding:.5rem .8rem;border:1px solid;border-radius:6px;text-decoration:none}
.run a{display:block;margin:.6rem 0;padding:.65rem .8rem;border-radius:6px;background:#0b57d0;color:#fff;text-decoration:none}
.loading li{break-inside:avoid}
.loading label{display:flex;gap:.5rem;padding:.3rem 0}
.loading b{min-width:1.6rem;text-align:right;flex:none}
.loading .quiet{margin-left:auto;text-align:right}
@media print,(min-width:46rem){
.step,.dated .step{grid-template-columns:3.4rem 6.2rem 1fr 12rem auto}
.step>div,.step>div+div,.step>.links{grid-area:auto}
.links{width:4.2rem}
.links a{margin:0;padding:.2rem .7rem}
.run a{display:inline-block;padding:.3rem .8rem}
.loading{columns:2;column-gap:2rem}
}
@page{margin:12mm}
@media print{
html{font-size:12px}
body{max-width:none;padding:0;font-size:1rem}
section{margin:0;border:0;break-before:page}
a{color:inherit;text-decoration:none}
.links,.run{display:none}
.step,.dated .step{grid-template-columns:3rem 6rem 5fr 4fr;padding:.3rem 0}
.step b{display:block}
.step p{display:inline}
.step p+p::before{content:" · "}
.loading{columns:3}
.loading label{padding:.1rem 0}
input{width:1.1rem;height:1.1rem}
}
`;
